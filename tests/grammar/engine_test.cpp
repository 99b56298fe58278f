// The engine by itself, on a language that has nothing to do with sketches.
#include "grammar/engine/chart.h"
#include "grammar/engine/choice.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

using namespace cueline::grammar;
using namespace cueline::test;

namespace {

/// Cards on a table: each has a value, and lies at that distance along X.
const Vocabulary& cards() {
    static const Vocabulary vocabulary{
        .terminals = {"card", "joker"},
        .functions = {{"at",
                       {{Type::number},
                        Type::point,
                        [](auto arguments) { return Value(Vec3(std::get<double>(arguments[0]), 0, 0)); }}}},
        .attributes = {{"value", 0.0}},
        .distance = [](const Symbol& card, const Vec3& point) {
            return std::abs(std::get<double>(card.attributes.at("value")) - point.x());
        }};
    return vocabulary;
}

Grammar grammar_of(std::string_view rules) {
    RuleReader reader(cards());
    reader.read_file(rules, "x.rules");
    return std::move(reader).grammar();
}

std::vector<std::string> hands(std::string_view rules, const std::vector<double>& values,
                               std::optional<double> joker = {}) {
    const Grammar grammar = grammar_of(rules);
    Chart chart(grammar, {});
    if (joker) chart.add({.kind = "joker", .attributes = {{"value", *joker}}});
    for (int i = 0; const double value : values)
        chart.add({.kind = "card", .cover = {i++}, .attributes = {{"value", value}}});
    chart.close();
    std::vector<Option> options;
    for (const Symbol* each : chart.readings()) {
        if (each->faults.empty()) options.push_back({each, each->cost});
    }
    std::vector<std::string> words;
    for (const Symbol* each : choose(options, std::vector<double>(values.size(), 100))) {
        words.push_back(
            fmt::format("{} {}", each->kind, std::get<double>(attribute(*each, "value", cards()))));
    }
    std::ranges::sort(words);
    return words;
}

std::string complaint(std::string_view rules) {
    return refusal([&] { grammar_of(rules); });
}

using Words = std::vector<std::string>;

}  // namespace

TEST_CASE("the cheapest set of readings wins, in any order, though a cheaper one tempts") {
    const char* rules = R"(
        rule run    takes a: card  takes b: card near at(a.value) within 1
                    where b.value > a.value  cost choice  gives value = a.value + b.value
        rule single takes a: card  cost 10)";
    std::string text = rules;
    text.replace(text.find("choice"), 6, "(a.value - 2) * (a.value - 2)");
    std::vector<double> values{1, 2, 3, 4};
    do {
        REQUIRE(hands(text, values) == Words{"run 3", "run 7"});
    } while (std::ranges::next_permutation(values).found);
}

TEST_CASE("context is shared, and a forbidden pattern blocks a rule") {
    const char* rules = R"(
        phrase low  takes a: card  where not a.value >= 5
        rule wild   takes a: low   needs j: joker  gives value = -j.value * 2
        rule plain  takes a: card  unless joker near at(a.value) within 2  cost 1)";
    CHECK(hands(rules, {1, 2, 7, 12}, 8) == Words{"plain 12", "wild -16", "wild -16"});
    CHECK(hands(rules, {1, 7}) == Words{"plain 1", "plain 7"});
}

TEST_CASE("a grammar that would explode stops at its budget, with an answer") {
    const char* rules = "rule all takes a: card takes b: card takes c: card takes d: card takes e: card";
    CHECK_FALSE(hands(rules, std::vector<double>(60, 1)).empty());
}

TEST_CASE("a wrong rule is refused with its line and column") {
    CHECK(complaint("") == "x.rules:1:1: expected \"rule\" or \"phrase\", but the file ends");
    CHECK(contains(
        complaint("rule a\n  takes c: crad"),
        "x.rules:2:12: \"crad\" is neither a terminal nor a phrase defined above; did you mean \"card\"?"));
    CHECK(contains(complaint("rule a takes c: card\nwhere c.valeu > 1"),
                   "2:9: there is no measure called \"valeu\"; did you mean"));
    CHECK(contains(complaint("rule a takes c: card\nwhere c.value"),
                   "2:7: expected true or false, but this gives a number"));
    CHECK(contains(complaint("rule a takes c: card where d.value > 1"), "\"d\" is not named"));
    CHECK(contains(complaint("rule a takes c: card cost at(c)"), "\"at\" takes a number"));
    CHECK(contains(complaint("rule a takes c: card cost 2cm"), "not a number"));
    CHECK(contains(complaint("rule a takes c: card gives colour = 1"), "cannot give \"colour\""));
    CHECK(contains(complaint("rule a takes c: card where true else \"oops"), "not closed"));
    CHECK(contains(complaint("phrase a takes c: card phrase a takes c: a"), "already in use"));
    CHECK(contains(complaint("rule a takes c: card cost " + std::string(100'000, '(')), "too long"));
}
