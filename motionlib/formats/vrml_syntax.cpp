#include "motionlib/formats/vrml_syntax.h"

#include <charconv>

#include <fmt/format.h>

#include "motionlib/formats/model_file.h"
#include "scene/text.h"

namespace cueline::motionlib::vrml {
namespace {

using NodePointer = std::shared_ptr<const Node>;

constexpr std::size_t most_copied = 20'000'000;  // values, in all instances of PROTOs together

class Parser {
public:
    Parser(std::string_view text, const std::string& file) : text_(text), file_(file) {}

    Document run() {
        if (!scene::trimmed(text_).starts_with("#VRML V2.0"))
            fail("expected \"#VRML V2.0\" first; VRML 1 and compressed files are not read");
        while (!peek().empty()) read_statement(document_.roots);
        return std::move(document_);
    }

private:
    struct Prototype {
        Node defaults;
        NodePointer body;
    };

    std::string_view peek() {
        for (;; at_ = text_.find('\n', at_)) {
            at_ = std::min(text_.find_first_not_of(" \t\n\v\f,", at_), text_.size());
            if (at_ == text_.size() || text_[at_] != '#') break;
        }
        const std::size_t end = std::min(text_.find_first_of(" \t\n\v\f,#{}[]\"", at_), text_.size());
        return text_.substr(at_, std::max<std::size_t>(end - at_, 1));
    }

    [[noreturn]] void fail(const std::string& cause) const {
        throw scene::FileError(file_, scene::place_of(text_, at_), cause);
    }

    bool accept(std::string_view word) {
        if (peek() != word) return false;
        at_ += word.size();
        return true;
    }

    [[noreturn]] void fail_as_not(std::string_view wanted) {
        const std::string found = peek().empty() ? "the file ends" : fmt::format("found \"{:.40}\"", peek());
        fail(fmt::format("expected {}, but {}", wanted, found));
    }

    void expect(std::string_view word) {
        if (!accept(word)) fail_as_not(word);
    }

    static bool starts_with_any(std::string_view word, std::string_view characters) {
        return !word.empty() && characters.find(word[0]) != characters.npos;
    }

    bool at_number() { return starts_with_any(peek(), "0123456789+-."); }

    std::string name(std::string_view wanted = "a name") {
        const std::string_view word = peek();
        if (word.empty() || starts_with_any(word, "{}[]\"") || at_number()) fail_as_not(wanted);
        at_ += word.size();
        return std::string(word);
    }

    double number() {
        const std::string_view word = peek();
        std::optional<double> value = scene::number_in(word);
        if (unsigned bits = 0;
            word.starts_with("0x") &&
            std::from_chars(word.data() + 2, word.data() + word.size(), bits, 16).ec == std::errc())
            value = bits;
        if (!value) fail_as_not("a finite number");
        at_ += word.size();
        return *value;
    }

    std::string quoted() {
        std::string text;
        for (std::size_t i = at_; i < text_.size(); text += text_[i++]) {
            if (text_[i] == '"') return at_ = i + 1, text;
            if (text_[i] == '\\' && i + 1 < text_.size()) ++i;
        }
        fail("this text has no closing quote");
    }

    void read_item(Field& field) {
        if (at_number()) {
            while (at_number()) field.numbers.push_back(number());
        } else if (accept("\"")) {
            field.strings.push_back(quoted());
        } else if (accept("TRUE")) {
            field.numbers.push_back(1);
        } else if (accept("FALSE")) {
            field.numbers.push_back(0);
        } else if (!accept("NULL")) {
            read_statement(field);
        }
    }

    Field read_field() {
        Field field;
        if (accept("IS")) {
            field.is = name();
        } else if (accept("[")) {
            while (!accept("]")) read_item(field);
        } else {
            read_item(field);
        }
        return field;
    }

    /// A PROTO's or a Script's own field, if one comes next.
    bool accept_declaration(Node& node, bool has_value) {
        const bool is_event = accept("eventIn") || accept("eventOut");
        if (!is_event && !accept("field") && !accept("exposedField")) return false;
        name("a type");
        const std::string field = name();
        if (peek() == "IS" || (has_value && !is_event)) node.fields[field] = read_field();
        return true;
    }

    void read_prototype(bool is_external) {
        const std::string type = name();
        Prototype prototype;
        expect("[");
        while (accept_declaration(prototype.defaults, !is_external)) continue;
        expect("]");
        if (is_external) return void(read_field());
        expect("{");
        Field body;
        while (!accept("}")) read_statement(body);
        if (!body.nodes.empty()) prototype.body = body.nodes.front();
        prototypes_[type] = std::move(prototype);
    }

    /// A node's name and its event's. There may be blanks on either side of the dot.
    std::pair<std::string, std::string> read_event() {
        const std::string_view node = peek().substr(0, peek().find('.'));
        if (node.empty()) fail_as_not("a node's name");
        at_ += node.size();
        if (!peek().starts_with('.')) fail_as_not("a dot and an event");
        ++at_;
        return {std::string(node), name("an event")};
    }

    void read_route() {
        const auto source = defined_.find(read_event().first);
        expect("TO");
        const auto [to, field] = read_event();
        const auto target = defined_.find(to);
        if (source == defined_.end() || target == defined_.end()) return;
        document_.routes.push_back(
            {source->second.get(), target->second.get(), field.substr(field.starts_with("set_") ? 4 : 0)});
    }

    bool accept_other_statement() {
        const bool is_external = accept("EXTERNPROTO");
        if (is_external || accept("PROTO")) return read_prototype(is_external), true;
        return accept("ROUTE") && (read_route(), true);
    }

    void read_statement(Field& into) {
        if (++depth_ > model_limits::nesting)
            fail(fmt::format("nodes are nested more than {} deep", model_limits::nesting));
        if (accept("USE")) {
            const auto found = defined_.find(std::string(peek()));
            // A Script may refer to itself, or to a node that it is in, which is nothing to be drawn.
            if (found == defined_.end() && std::ranges::count(open_, peek()) == 0)
                fail_as_not("a name that DEF has given");
            name();
            if (found != defined_.end()) into.nodes.push_back(found->second);
        } else if (!accept_other_statement()) {
            into.nodes.push_back(read_node());
        }
        --depth_;
    }

    NodePointer read_node() {
        Node node{.offset = at_};
        if (accept("DEF")) node.name = name();
        node.type = name("a node or a value");
        expect("{");
        open_.push_back(node.name);
        while (!accept("}")) {
            if (accept_declaration(node, true)) continue;
            if (Field none; peek() == "ROUTE" || peek().ends_with("PROTO")) {
                read_statement(none);
                continue;
            }
            const std::string field = name("a field or }");
            node.fields[field] = read_field();
        }
        open_.pop_back();
        if (const auto prototype = prototypes_.find(node.type); prototype != prototypes_.end()) {
            node.fields.insert(prototype->second.defaults.fields.begin(),
                               prototype->second.defaults.fields.end());
            node.body = instance_of(prototype->second.body, node, 0);
        }
        const auto made = std::make_shared<const Node>(std::move(node));
        if (!made->name.empty()) defined_[made->name] = document_.named.emplace_back(made);
        return made;
    }

    NodePointer instance_of(const NodePointer& body, const Node& arguments, std::size_t depth) {
        if (!body) return nullptr;
        if (depth > model_limits::nesting) fail("this PROTO is nested too deep");
        Node copy = *body;
        copied_ += 100;
        for (auto& [key, field] : copy.fields) {
            for (NodePointer& each : field.nodes) each = instance_of(each, arguments, depth + 1);
            if (!field.is.empty()) field = Field(arguments[field.is]);
            copied_ += 10 + field.numbers.size() + field.nodes.size() + field.strings.size();
        }
        if (copied_ > most_copied) fail("its PROTOs make too large a model");
        copy.body = instance_of(copy.body, arguments, depth + 1);
        return std::make_shared<const Node>(std::move(copy));
    }

    std::string_view text_;
    const std::string& file_;
    std::size_t at_ = 0;
    std::size_t depth_ = 0;
    std::size_t copied_ = 0;
    Document document_;
    std::map<std::string, NodePointer> defined_;
    std::vector<std::string> open_;  ///< the names of the nodes that are still being read
    std::map<std::string, Prototype> prototypes_;
};

}  // namespace

const Field& Node::operator[](std::string_view field) const {
    static const Field none;
    const auto found = fields.find(field);
    return found == fields.end() ? none : found->second;
}

const Node* Node::child(std::string_view field) const {
    const Node* node = (*this)[field].nodes.empty() ? nullptr : (*this)[field].nodes.front().get();
    while (node != nullptr && node->body) node = node->body.get();
    return node;
}

Document parse(std::string_view text, const std::string& file) {
    return Parser(text, file).run();
}

}  // namespace cueline::motionlib::vrml
