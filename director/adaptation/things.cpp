#include "director/adaptation/things.h"

#include "director/adaptation/characters.h"
#include "grammar/english/thesaurus.h"
#include "planner/objects/kinds.h"
#include "scene/entries.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

using grammar::WordClass;
namespace topic = grammar::wordnet::topic;

constexpr std::size_t most_things = 60;
constexpr int all_levels = 8;

bool is_a_kind_of(const std::string& noun, std::initializer_list<std::string_view> classes) {
    return grammar::noun_like(noun, all_levels,
                              [&](const std::string& it) { return std::ranges::count(classes, it) > 0; })
        .has_value();
}

/// A kind's own name comes before another's noun for itself.
const scene::Kind* kind_called(const std::string& noun) {
    const auto& kinds = planner::built_in_kinds();
    if (const auto named = kinds.find(noun); named != kinds.end()) return named->second.get();
    for (const auto& [name, kind] : kinds) {
        if (std::ranges::count(kind->nouns, scene::spoken(noun)) > 0) return kind.get();
    }
    return nullptr;
}

/// What is part of the building, or would need a wall to hang on, is not put in.
bool can_stand_anywhere(const scene::Kind& kind) {
    return kind.is_loose() && !kind.is("hangs") && !kind.cuts_walls() && kind.size.maxCoeff() <= 5 &&
           kind.elevation == 0;
}

std::optional<scene::Prop> prop_for(const std::string& noun) {
    const int about = grammar::topic_of(noun).value_or(0);
    const auto is_a_kind = [](const std::string& it) {
        constexpr std::array stand_for_anything{"item", "set", "mark", "block"};
        return std::ranges::count(stand_for_anything, it) == 0 && kind_called(it) != nullptr;
    };
    const bool is_solid = about == topic::artifact || about == topic::food || about == topic::plant;
    if (const auto like = grammar::noun_like(noun, is_solid ? 1 : 0, is_a_kind);
        like && (is_solid || like == noun)) {
        const scene::Kind& kind = *kind_called(*like);
        if (!can_stand_anywhere(kind) && !kind.is("tabletop")) return std::nullopt;
        return scene::Prop{.kind = kind.name};
    }
    if (about == topic::food) {
        if (is_a_kind_of(noun, {"beverage"})) return scene::Prop{.kind = "glass"};
        return scene::Prop{.kind = "apple", .color = scene::Color{0xd9, 0xb3, 0x7a}};
    }
    if (is_a_kind_of(noun, {"document", "publication", "card", "journal", "newspaper", "sheet"}) &&
        (is_solid || about == topic::communication))
        return scene::Prop{
            .kind = "book", .size = scene::Vec3(0.01, 0.2, 0.14), .color = scene::Color{0xf2, 0xee, 0xe2}};
    if (!is_solid ||
        is_a_kind_of(noun, {"way", "room", "building", "housing", "area", "surface", "conveyance"}))
        return std::nullopt;
    if (is_a_kind_of(noun, {"structure", "furniture", "keyboard_instrument", "appliance", "machine"}))
        return scene::Prop{.kind = "block"};
    return scene::Prop{.kind = "item"};
}

}  // namespace

std::vector<scene::Prop> things_spoken_of(std::span<const grammar::Passage> passages,
                                          const scene::Scene& scene, const grammar::Lexicon& lexicon) {
    std::vector<scene::Prop> things;
    std::set<std::string> tried;
    const auto is_here = [&](const std::string& noun) {
        const std::string key = grammar::key_of(noun);
        return lexicon.names.contains(key) || (lexicon.nouns.contains(key) && !lexicon.nouns.at(key).empty());
    };
    const auto is_a_noun = [&](const grammar::Word& word) {
        return !word.is_quoted && grammar::usual_class_of(word.text) == WordClass::noun &&
               !lexicon.is_a("weighty", word.text);
    };
    const auto consider = [&](std::span<const grammar::Word> words, std::size_t i) {
        const std::optional<std::string> noun =
            words[i].is_quoted ? std::nullopt : grammar::base_of(words[i].text, WordClass::noun);
        const bool is_a_kinds = noun && lexicon.nouns.contains(*noun);
        if (!noun || is_here(*noun) || (lexicon.knows(words[i]) && !is_a_kinds) ||
            (i + 1 < words.size() && is_a_noun(words[i + 1])) ||
            (!is_a_noun(words[i]) && !is_a_kinds && !lexicon.is_a("determiner", words[i - 1].text)) ||
            !tried.insert(*noun).second)
            return;
        std::optional<scene::Prop> prop = prop_for(*noun);
        if (!prop || things.size() == most_things || grammar::noun_like(*noun, 0, is_here)) return;
        const bool is_a_compound = i > 1 && is_a_noun(words[i - 1]) && !lexicon.knows(words[i - 1]);
        prop->name = (is_a_compound ? words[i - 1].text + " " : "") + scene::spoken(*noun);
        prop->id = slug_of(*prop->name, '_');
        if (has_entry(scene, prop->id)) prop->id = fresh_id(scene, prop->id);
        things.push_back(*std::move(prop));
    };
    for (const grammar::Passage& passage : passages) {
        for (const std::string_view line : grammar::lines_of(passage.text)) {
            if (passage.kind != scene::PassageKind::action &&
                !(passage.speaker && grammar::is_an_aside(line)))
                continue;
            for (const std::string_view sentence : grammar::sentences_of(line)) {
                const std::vector<grammar::Word> words = grammar::words_with_forms(sentence);
                for (std::size_t i = 1; i < words.size(); ++i) consider(words, i);
            }
        }
    }
    return things;
}

}  // namespace cueline::director
