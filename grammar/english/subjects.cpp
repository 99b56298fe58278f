#include "grammar/english/subjects.h"

#include <ranges>

namespace cueline::grammar {
namespace {

using Actors = std::vector<std::size_t>;

Actors those_like(const Constituent& party, const scene::Stage& stage, const Discourse& discourse,
                  bool even_if_absent) {
    Actors found;
    const std::string age = party.value_of("age");
    for (std::size_t i = 0; i < stage.actor_count(); ++i) {
        if (is_of_sex(stage.cast[i], party.value_of("sex")) &&
            (even_if_absent || !discourse.absent.contains(i)) &&
            (age.empty() || stage.cast[i].appearance.is_child() == (age == "child")))
            found.push_back(i);
    }
    return found;
}

/// "He" is the last man who was spoken of. "A person" is whoever the direction is for, and so is "a man"
/// where there is none.
std::size_t one_meant_by(const Constituent& party, const scene::Stage& stage, const Discourse& discourse) {
    Actors fitting = those_like(party, stage, discourse, false);
    if (fitting.empty()) fitting = those_like(party, stage, discourse, true);
    const auto fits = [&](std::size_t actor) { return std::ranges::count(fitting, actor) > 0; };
    const bool is_a_pronoun = party.find("pronoun") != nullptr;
    if (fitting.empty() || (!is_a_pronoun && fits(discourse.addressee))) return discourse.addressee;
    for (const std::size_t actor : std::views::reverse(discourse.people)) {
        if (fits(actor)) return actor;
    }
    if (fitting.size() == 1 || !is_a_pronoun) return fitting.front();
    if (fits(discourse.addressee)) return discourse.addressee;
    std::vector<Entity> candidates;
    for (const std::size_t actor : fitting) candidates.push_back(entity_of(scene::ActorId(actor)));
    throw Objection{which_of(stage, candidates)};
}

/// "They" are the last who acted together, or else the last two who were spoken of.
Actors those_meant_by(const Constituent& party, const Lexicon& lexicon, const Discourse& discourse) {
    if (party.find("name") != nullptr) return {actor_named(lexicon, party.value_of("name"))};
    if (party.find("several") == nullptr) return {one_meant_by(party, lexicon.stage, discourse)};
    Actors all = those_like(party, lexicon.stage, discourse, false);
    if (all.empty()) throw Objection{"There is nobody like that here."};
    const auto is_here = [&](std::size_t actor) { return std::ranges::count(all, actor) > 0; };
    const std::string which = party.value_of("several");
    if (which == "others") std::erase(all, discourse.addressee);
    if (which != "they") return all;
    const Actors& group = discourse.group;
    if (!group.empty() && std::ranges::count(group, discourse.addressee) > 0 &&
        std::ranges::all_of(group, is_here))
        return group;
    Actors latest;
    std::ranges::copy_if(discourse.people, std::back_inserter(latest), is_here);
    return latest.size() < 2 ? all : Actors{latest.back(), latest[latest.size() - 2]};
}

}  // namespace

std::size_t actor_named(const Lexicon& lexicon, const std::string& key) {
    std::vector<Entity> actors;
    std::ranges::copy_if(lexicon.names.contains(key) ? lexicon.names.at(key) : lexicon.nouns.at(key),
                         std::back_inserter(actors), [](Entity each) { return each.actor().has_value(); });
    const auto is_the_whole_name = [&](Entity each) {
        return key_of(lexicon.stage.cast[each.number].name) == key;
    };
    if (std::ranges::count_if(actors, is_the_whole_name) == 1)
        return std::ranges::find_if(actors, is_the_whole_name)->number;
    if (actors.size() > 1) throw Objection{which_of(lexicon.stage, actors)};
    return actors.at(0).number;
}

std::vector<std::size_t> actors_meant_by(const Constituent& subject, const Lexicon& lexicon,
                                         const Discourse& discourse) {
    Actors actors;
    for (const Constituent& party : subject.inner) {
        if (party.key != "party" && party.key != "except") continue;
        for (const std::size_t actor : those_meant_by(party, lexicon, discourse)) {
            std::erase(actors, actor);
            if (party.key == "party") actors.push_back(actor);
        }
    }
    if (actors.empty()) throw Objection{"That leaves nobody to do it."};
    return actors;
}

}  // namespace cueline::grammar
