#include "scene/json_document.h"

#include <algorithm>
#include <charconv>
#include <istream>
#include <sstream>

#include <fmt/format.h>

#include "scene/limits.h"
#include "scene/loose_json.h"

namespace cueline::scene {
namespace {

using Json = nlohmann::ordered_json;

std::string member_path(const std::string& path, std::string_view key) {
    return path.empty() ? std::string(key) : (path + '.').append(key);
}

/// A first pass that checks syntax, depth and repeated keys, and notes where each member starts.
class Surveyor : public nlohmann::json_sax<Json> {
public:
    Surveyor(const std::string& text, std::unordered_map<std::string, std::size_t>& offsets)
        : text_(text), stream_(text), offsets_(offsets) {}

    bool run() { return Json::sax_parse(stream_, this); }

    std::size_t fault_offset = 0;
    std::string fault;

    bool null() override { return next(); }
    bool boolean(bool) override { return next(); }
    bool number_integer(number_integer_t) override { return next(); }
    bool number_unsigned(number_unsigned_t) override { return next(); }
    bool number_float(number_float_t, const string_t&) override { return next(); }
    bool string(string_t&) override { return next(); }
    bool binary(binary_t&) override { return next(); }
    bool start_array(std::size_t) override { return open(true); }
    bool end_array() override { return close(); }
    bool end_object() override { return close(); }

    bool start_object(std::size_t) override {
        note(offset() - 1);
        return has_room() && open(false);
    }

    bool key(string_t& name) override {
        levels_.back().key = name;
        const std::size_t start = text_.rfind('"', offset() - 2);
        if (++levels_.back().keys > limits::keys_in_an_object)
            return refuse(start, "an object has too many keys");
        return note(start) ? has_room() : refuse(start, fmt::format("\"{}\" is given twice", name));
    }

    bool parse_error(std::size_t position, const std::string&, const Json::exception& error) override {
        if (position > text_.size())
            return refuse(text_.size(), "the file ends too soon; it may be cut short");
        // The library's message starts with its own idea of the place, and may end by quoting a great deal.
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find(cause.find(" - ") == std::string_view::npos ? "] " : "- ") + 2);
        const std::size_t quoting = cause.find("; last read");
        const std::size_t expected = cause.rfind("; expected");
        std::string brief(cause.substr(0, std::min<std::size_t>(quoting, 200)));
        if (quoting < expected && expected != std::string_view::npos) brief += cause.substr(expected);
        return refuse(position - 1, "this is not valid JSON: " + brief);
    }

private:
    struct Level {
        bool array = false;
        std::size_t index = 0;
        std::size_t keys = 0;
        std::string key;
    };

    std::size_t offset() { return std::size_t(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in)); }

    std::string path() const {
        std::string path;
        for (const Level& level : levels_) {
            if (level.array) {
                path.append("[").append(std::to_string(level.index)).append("]");
            } else {
                path.append(path.empty() ? "" : ".").append(level.key);
            }
        }
        return path;
    }

    /// Returns false if that path is known.
    bool note(std::size_t start) {
        const auto [entry, is_new] = offsets_.emplace(path(), start);
        noted_ += 1 + entry->first.size() / 100;  // one under a very long key counts for more
        return is_new;
    }

    bool has_room() {
        return noted_ <= limits::objects_and_keys ||
               refuse(offset() - 1,
                      fmt::format("there are more than {} objects and keys", limits::objects_and_keys));
    }

    bool next() {
        if (!levels_.empty()) ++levels_.back().index;
        return ++values_ <= limits::values ||
               refuse(offset() - 1, fmt::format("there are more than {} values", limits::values));
    }

    bool open(bool array) {
        levels_.push_back({.array = array});
        return levels_.size() <= limits::nesting ||
               refuse(offset() - 1, fmt::format("brackets are nested more than {} deep", limits::nesting));
    }

    bool close() {
        levels_.pop_back();
        return next();
    }

    bool refuse(std::size_t offset, std::string cause) {
        fault_offset = offset;
        fault = std::move(cause);
        return false;
    }

    const std::string& text_;
    std::istringstream stream_;
    std::unordered_map<std::string, std::size_t>& offsets_;
    std::vector<Level> levels_;
    std::size_t values_ = 0;
    std::size_t noted_ = 0;
};

}  // namespace

JsonDocument::JsonDocument(std::string_view text, std::string file_name)
    : text_(text), file_name_(std::move(file_name)) {
    const std::string strict = strict_json(text_);
    if (strict.find_first_not_of(" \t\r\n") == std::string::npos) {
        throw FileError(file_name_, {1, 1}, "the file is empty");
    }
    Surveyor surveyor(strict, offsets_);
    if (!surveyor.run()) throw FileError(file_name_, place_of(text_, surveyor.fault_offset), surveyor.fault);
    root_ = Json::parse(strict);
}

JsonValue JsonDocument::root() {
    return {*this, root_, ""};
}

std::size_t JsonValue::offset(std::size_t earliest) const {
    // An item of a list has no offset of its own, unless it is an object, and takes that of the list's key.
    std::string path = path_;
    while (!document_->offsets_.contains(path) && path.ends_with(']')) path.erase(path.rfind('['));
    const auto known = document_->offsets_.find(path);
    const std::size_t start = std::max(earliest, known != document_->offsets_.end() ? known->second : 0);
    if (!is_text() || (path == path_ && earliest == 0)) return start;

    // Text can be found from there, if it is written without escapes.
    const std::size_t found = document_->text_.find(json_->dump(), start + 1);
    return found != std::string::npos ? found : start;
}

std::string JsonValue::whereabouts() const {
    const TextPlace place = place_of(document_->text_, offset());
    return fmt::format("{}:{}:{}", document_->file_name_, place.line, place.column);
}

Excerpt JsonValue::excerpt() const {
    Excerpt excerpt{document_->file_name_};
    TextPlace end{1, 1};
    std::size_t earliest = 1;
    for (const JsonValue& line : is_list() ? items() : std::vector{*this}) {
        const std::string text = line.text();
        earliest = line.offset(earliest);
        const TextPlace start = place_of(document_->text_, earliest + 1);
        if (start.line > end.line) {
            excerpt.text.append(std::size_t(start.line - end.line), '\n');
            end = {start.line, 1};
        }
        const int blanks = std::max(start.column - end.column, 1);
        excerpt.text.append(std::size_t(blanks), ' ').append(text);
        end.column += blanks + place_of(text, text.size()).column - 1;
    }
    return excerpt;
}

FileError JsonValue::error(const std::string& cause) const {
    return {document_->file_name_, place_of(document_->text_, offset()),
            path_.empty() ? cause : path_ + ": " + cause};
}

void JsonValue::fail(const std::string& cause) const {
    throw error(cause);
}

void JsonValue::warn(const std::string& cause, Code code) const {
    Diagnostics& warnings = document_->warnings_;
    if (warnings.size() < limits::warnings_in_a_file)
        warnings.push_back(warning(code, {}, error(cause).what()));
}

void JsonValue::fail_as_not(std::string_view wanted) const {
    const std::string found = json_->is_object()  ? "an object"
                              : json_->is_array() ? fmt::format("a list of {}", json_->size())
                                                  : json_->dump();
    fail(fmt::format("expected {}, but found {}", wanted, found.size() > 60 ? "a long text" : found));
}

double JsonValue::number(double least, double greatest) const {
    if (!json_->is_number() || json_->get<double>() < least || json_->get<double>() > greatest) {
        fail_as_not(fmt::format("a number from {} to {}", least, greatest));
    }
    return json_->get<double>();
}

std::uint64_t JsonValue::whole_number() const {
    if (json_->is_number_unsigned()) return json_->get<std::uint64_t>();
    const double value = json_->is_number() ? json_->get<double>() : -1;
    if (value < 0 || value > 1e15 || value != std::floor(value)) fail_as_not("a whole number, 0 or more");
    return std::uint64_t(value);
}

bool JsonValue::boolean() const {
    if (!json_->is_boolean()) fail_as_not("true or false");
    return json_->get<bool>();
}

std::string JsonValue::text() const {
    if (!json_->is_string()) fail_as_not("text in double quotes");
    return json_->get<std::string>();
}

std::vector<JsonValue> JsonValue::items() const {
    if (!json_->is_array()) fail_as_not("a list in [ ]");
    std::vector<JsonValue> items;
    items.reserve(json_->size());
    for (const Json& item : *json_) {
        items.push_back({*document_, item, fmt::format("{}[{}]", path_, items.size())});
    }
    return items;
}

Color JsonValue::color() const {
    if (!is_text()) {
        const std::vector<JsonValue> channels = items();
        if (channels.size() != 3) fail("expected a colour, as \"#rrggbb\" or [red, green, blue]");
        const bool bytes = std::ranges::any_of(channels, [](const auto& c) { return c.number(0, 255) > 1; });
        const auto channel = [&](int i) {
            return std::uint8_t(std::lround(channels[i].number(0, 255) * (bytes ? 1 : 255)));
        };
        return {channel(0), channel(1), channel(2)};
    }
    std::string hex = text();
    if (hex.size() == 4) hex = {hex[0], hex[1], hex[1], hex[2], hex[2], hex[3], hex[3]};
    unsigned rgb = 0;
    if (hex.size() != 7 || hex[0] != '#' || std::from_chars(&hex[1], &hex[7], rgb, 16).ptr != &hex[7]) {
        fail(fmt::format("\"{}\" is not a colour such as \"#e8734a\"", text()));
    }
    return {std::uint8_t(rgb >> 16), std::uint8_t(rgb >> 8), std::uint8_t(rgb)};
}

std::vector<std::pair<std::string, JsonValue>> JsonValue::members() const {
    if (!json_->is_object()) fail_as_not("an object in { }");
    std::vector<std::pair<std::string, JsonValue>> members;
    for (const auto& [key, value] : json_->items())
        members.emplace_back(key, JsonValue(*document_, value, member_path(path_, key)));
    return members;
}

Vec3 JsonValue::point() const {
    if (!json_->is_array() || json_->size() != 3) fail_as_not("a point, [x, y, z]");
    Vec3 point;
    for (int axis = 0; axis < 3; ++axis) {
        const Json& coordinate = (*json_)[axis];
        const bool fine = coordinate.is_number() && std::abs(coordinate.get<double>()) <= limits::distance;
        point[axis] =
            fine ? coordinate.get<double>() : items()[axis].number(-limits::distance, limits::distance);
    }
    return point;
}

std::size_t JsonValue::position_among(const std::vector<std::string_view>& words) const {
    const auto found = std::ranges::find(words, text());
    if (found == words.end()) {
        fail(fmt::format("\"{}\" is not {}{}", text(), listed({words.begin(), words.end()}, "or"),
                         suggestion(text(), words)));
    }
    return std::size_t(found - words.begin());
}

std::optional<JsonValue> JsonValue::peek(std::string_view key) const {
    if (!json_->is_object()) fail_as_not("an object in { }");
    const auto found = json_->find(std::string(key));
    if (found == json_->end()) return std::nullopt;
    return JsonValue(*document_, *found, member_path(path_, key));
}

std::optional<JsonValue> JsonValue::find(std::string_view key) {
    std::optional<JsonValue> member = peek(key);
    known_.push_back(key);
    if (member && member->json_->is_null()) member.reset();
    return member;
}

JsonValue JsonValue::at(std::string_view key) {
    if (auto member = find(key)) return *std::move(member);
    for (const auto& [name, value] : json_->items()) {
        if (name != key && !suggestion(name, {key}).empty()) {
            fail(fmt::format("\"{}\" is missing; is \"{}\" a slip for it?", key, name));
        }
    }
    fail(fmt::format("\"{}\" is missing", key));
}

ForeignKeys JsonValue::unknown_members() const {
    ForeignKeys unknown;
    for (const auto& [key, value] : json_->items()) {
        if (std::ranges::find(known_, key) != known_.end()) continue;
        const auto misfit = std::ranges::find(misfits_, key, [](const auto& each) { return each.first; });
        JsonValue(*document_, value, member_path(path_, key))
            .warn(
                "this key is kept, but has no effect" +
                    (misfit != misfits_.end() ? ", as it is not " + misfit->second : suggestion(key, known_)),
                Code::unknown_key);
        unknown.push_back({key, value.dump()});
    }
    return unknown;
}

void JsonValue::refuse_unknown_members() const {
    for (const auto& [key, value] : members()) {
        if (std::ranges::find(known_, key) == known_.end())
            value.fail("there is no such key" + suggestion(key, known_));
    }
}

}  // namespace cueline::scene
