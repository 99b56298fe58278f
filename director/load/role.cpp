#include "director/load/role.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "grammar/english/listener.h"
#include "scene/files.h"
#include "scene/json_document.h"

namespace cueline::director {
namespace {

namespace fs = std::filesystem;
using scene::JsonValue;
using Test = Query::Test;
using Variables = std::set<std::string>;

constexpr std::size_t longest_lineage = 16;
constexpr std::size_t most_tests = 12;  // in one line, or one `when`

std::vector<std::string> split(const std::string& text) {
    std::istringstream stream(scene::lowered(text));
    return {std::istream_iterator<std::string>(stream), {}};
}

std::vector<JsonValue> lines_of(const std::optional<JsonValue>& value) {
    return !value ? std::vector<JsonValue>() : value->is_text() ? std::vector{*value} : value->items();
}

void check_terms(const JsonValue& line, const std::vector<std::string>& terms) {
    for (const std::string& term : terms) {
        if (term != "me" && (term.size() < 2 || term[0] != '?'))
            line.fail(fmt::format("\"{}\" should be \"me\" or a variable such as ?x", term));
    }
}

Query read_test(const JsonValue& line, std::vector<std::string> words) {
    // What follows each test's name: a Term, a Word, a Number, the Rest as words, or any number of terms.
    static constexpr auto shapes =
        std::to_array<std::string_view>({"TR", "TW", "TT", "TT", "TT", "T", "W*", "NW*", "N"});
    static constexpr auto examples = std::to_array<std::string_view>(
        {"?x glass", "?x empty", "?x ?y", "me ?x", "me ?x", "?x", "wants ?x", "20 wants ?x", "0.1"});
    const std::optional<Test> test = words.empty() ? std::nullopt : scene::named<Test>(words[0]);
    if (!test || test == Test::fewer) {
        const auto& known = scene::names<Test>;
        line.fail(
            fmt::format("\"{}\" is not a test here{}", words.empty() ? "" : words[0],
                        scene::suggestion(words.empty() ? "" : words[0], {known.begin(), known.end() - 1})));
    }
    Query query{*test};
    const auto complain = [&] {
        line.fail(fmt::format("should be like \"{} {}\"", words[0], examples[scene::index(*test)]));
    };
    std::size_t next = 1;
    for (const char shape : shapes[scene::index(*test)]) {
        if (shape != '*' && next == words.size()) complain();
        if (shape == 'T') query.terms.push_back(words[next++]);
        if (shape == 'W') query.word = words[next++];
        if (shape == 'N') query.number = scene::number_in(words[next++]).value_or(-1);
        while (shape == '*' && next < words.size()) query.terms.push_back(words[next++]);
        while (shape == 'R' && next < words.size()) query.word += grammar::key_of(words[next++]);
    }
    if (next < words.size() || query.number < 0 || query.word.starts_with('?')) complain();
    check_terms(line, query.terms);
    return query;
}

Query read_query(const JsonValue& line, Variables& bound) {
    std::vector<std::vector<std::string>> parts;
    std::istringstream stream(line.text());
    for (std::string part; std::getline(stream, part, ',');) parts.push_back(split(part));
    if (parts.empty() || parts[0].empty() || parts.size() > most_tests)
        line.fail(fmt::format("should hold 1 to {} tests", most_tests));
    std::vector<std::string>& first = parts[0];
    if (first[0] != "not" && first[0] != "fewer") {
        if (parts.size() > 1)
            line.fail("only \"not\" and \"fewer\" take several tests; give each its own line");
        Query query = read_test(line, first);
        bound.insert(query.terms.begin(), query.terms.end());
        return query;
    }
    Query query{
        .test = Test::fewer,
        .number = first[0] == "not" ? 1 : scene::number_in(first.size() > 1 ? first[1] : "").value_or(0)};
    if (query.number <= 0) line.fail("should be like \"fewer 3 called ?x glass\"");
    first.erase(first.begin(), first.begin() + (first[0] == "not" ? 1 : 2));
    for (const auto& part : parts) query.inner.push_back(read_test(line, part));
    return query;
}

class RoleReader {
public:
    RoleReader(const scene::Stage& stage, scene::Diagnostics& diagnostics)
        : listener_(stage), diagnostics_(diagnostics) {}

    /// The duties of what it extends come first, for its own to replace.
    void read(const std::string& name, const fs::path& folder, Role& role,
              const JsonValue* named_at = nullptr) {
        fs::path file = name + ".role";
        std::string text;
        std::error_code ignored;
        if (is_built_in_role(name)) {
            text = built_in_roles().at(file.string());
        } else if (file = is_regular_file(folder / name, ignored) ? folder / name : folder / file;
                   is_regular_file(file, ignored)) {
            text = scene::read_text(file);
        } else {
            std::vector<std::string_view> known;
            for (const auto& each : built_in_roles())
                known.push_back(each.first.substr(0, each.first.find('.')));
            const std::string cause =
                fmt::format("the role \"{}\" is not built in, and there is no such file{}", name,
                            scene::suggestion(name, known));
            if (named_at != nullptr) named_at->fail(cause);
            throw scene::FileError((folder / name).string(), cause);
        }
        role.lineage.push_back(file.stem().string());
        scene::JsonDocument document(text, file.string());
        JsonValue root = document.root();
        if (const std::optional<JsonValue> parent = root.find("extends")) {
            if (role.lineage.size() == longest_lineage)
                parent->fail("the roles extend each other without end");
            read(parent->text(), file.parent_path(), role, &*parent);
        }
        const bool interrupts = !root.find("interrupts") || root.at("interrupts").boolean();
        if (const std::optional<JsonValue> duties = root.find("duties")) {
            for (auto& [title, value] : duties->members()) {
                std::erase_if(role.duties,
                              [&, &title = title](const Duty& duty) { return duty.name == title; });
                if (!value.is_boolean() || value.boolean())
                    role.duties.push_back(read_duty(title, value, interrupts));
            }
        }
        root.unknown_members();
        std::ranges::copy(document.warnings(), std::back_inserter(diagnostics_));
    }

private:
    Duty read_duty(const std::string& name, JsonValue& value, bool interrupts) {
        Duty duty{.name = name,
                  .interrupts = value.find("interrupts") ? value.at("interrupts").boolean() : interrupts};
        if (const auto priority = value.find("priority")) duty.priority = priority->number(-1000, 1000);
        Variables bound{"me"};
        for (const JsonValue& line : lines_of(value.find("when"))) {
            if (duty.when.size() == most_tests)
                line.fail(fmt::format("a duty has at most {} tests", most_tests));
            duty.when.push_back(read_query(line, bound));
        }
        for (const JsonValue& line : lines_of(value.at("do"))) read_deed(line, bound, duty);
        value.unknown_members();
        return duty;
    }

    void read_deed(const JsonValue& line, const Variables& bound, Duty& duty) {
        const std::string text = line.text();
        const std::vector<std::string> words = split(text);
        const bool forgets = !words.empty() && words[0] == "forget";
        for (const grammar::Word& word : grammar::words_of(text)) {
            if (!forgets && !word.is_quoted && word.text.starts_with('?') && !bound.contains(word.text))
                line.fail(fmt::format("{} is in none of the duty's tests", word.text));
        }
        if (forgets || (!words.empty() && words[0] == "note")) {
            if (words.size() < 2) line.fail("should be like \"note wants me\"");
            const NoteChange change{forgets, words[1], {words.begin() + 2, words.end()}};
            check_terms(line, change.terms);
            duty.lines.push_back({change, line.whereabouts()});
            return;
        }
        const grammar::Understanding heard = listener_.hear(text);
        if (!heard.objection.empty()) line.fail(heard.objection);
        if (!heard.passed.empty()) line.fail(grammar::apology_for(heard.passed));
        for (const grammar::Order& order : heard.orders) {
            const auto* command = std::get_if<grammar::Command>(&order.meaning);
            if (command == nullptr)
                line.fail("a duty holds commands, and no question, ban or standing order");
            duty.lines.push_back({*command, line.whereabouts()});
        }
    }

    grammar::Listener listener_;
    scene::Diagnostics& diagnostics_;
};

}  // namespace

bool is_built_in_role(const std::string& name) {
    return built_in_roles().contains(name + ".role");
}

Roles read_roles(const scene::Scene& scene, scene::Stage& stage, scene::Diagnostics& diagnostics) {
    Roles roles;
    std::map<std::string, std::shared_ptr<Role>> known;
    for (const scene::Actor& actor : scene.actors) {
        if (actor.role && !known.contains(*actor.role)) {
            Role& role = *(known[*actor.role] = std::make_shared<Role>());
            RoleReader(stage, diagnostics).read(*actor.role, scene.folder, role);
            std::ranges::stable_sort(role.duties, std::greater(), &Duty::priority);
        }
        if (actor.role)
            std::ranges::copy(known.at(*actor.role)->lineage,
                              std::back_inserter(stage.cast[roles.size()].descriptions));
        roles.push_back(actor.role ? known.at(*actor.role) : nullptr);
    }
    return roles;
}

}  // namespace cueline::director
