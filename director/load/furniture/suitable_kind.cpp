#include "director/load/furniture/suitable_kind.h"

#include <set>

#include "director/load/furniture/piece_names.h"
#include "scene/json_document.h"

namespace cueline::director::furniture {
namespace {

/// An entry of suitable_kinds.json, which says what each condition means.
struct KindRule {
    std::string kind;
    std::vector<std::vector<std::string>> nouns;
    std::vector<std::string> facts;
    double longest = HUGE_VAL;
    double widest = HUGE_VAL;
    double lowest = 0;
};

std::vector<KindRule> read_kind_rules() {
    std::vector<KindRule> rules;
    scene::JsonDocument document(suitable_kinds(), "suitable_kinds.json");
    for (scene::JsonValue& entry : document.root().items()) {
        KindRule& rule = rules.emplace_back(KindRule{entry.at("kind").text()});
        if (const auto nouns = entry.find("nouns")) {
            for (const scene::JsonValue& noun : nouns->items())
                rule.nouns.push_back(plain_words(noun.text()));
        }
        if (const auto facts = entry.find("is")) rule.facts = plain_words(facts->text());
        for (const auto& [key, metres] :
             {std::pair("longest", &rule.longest), {"widest", &rule.widest}, {"lowest", &rule.lowest}}) {
            if (const auto value = entry.find(key)) *metres = value->number(0, 100);
        }
        entry.refuse_unknown_members();
    }
    return rules;
}

std::set<std::string> facts_of(const Piece& piece) {
    std::set<std::string> facts;
    for (const std::string& tag : piece.tags) facts.insert(scene::folded(tag));
    if (piece.bulb) facts.insert("lit");
    if (piece.is_in_a_wall) facts.insert("walled");
    if (piece.elevation == 0) facts.insert("standing");
    if (piece.elevation == 0 && piece.is_movable) facts.insert("loose");
    return facts;
}

}  // namespace

std::string suitable_kind(const Piece& piece) {
    static const std::vector<KindRule> rules = read_kind_rules();
    const std::vector<std::string> phrase = noun_phrase(piece);
    const std::set<std::string> facts = facts_of(piece);
    const auto ends_the_phrase = [&](const std::vector<std::string>& noun) {
        return noun.size() <= phrase.size() && std::equal(noun.rbegin(), noun.rend(), phrase.rbegin());
    };
    const auto fits = [&](const KindRule& rule) {
        return (rule.nouns.empty() || std::ranges::any_of(rule.nouns, ends_the_phrase)) &&
               std::ranges::all_of(rule.facts,
                                   [&](const std::string& fact) { return facts.contains(fact); }) &&
               piece.size.maxCoeff() <= rule.longest && piece.size.y() >= rule.lowest &&
               std::min(piece.size.x(), piece.size.z()) <= rule.widest;
    };
    return std::ranges::find_if(rules, fits)->kind;
}

}  // namespace cueline::director::furniture
