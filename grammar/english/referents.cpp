#include "grammar/english/referents.h"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "scene/polygon.h"
#include "scene/text.h"

namespace cueline::grammar {
namespace {

using Sort = Entity::Sort;
using Pick = Referent::Pick;

double size_of(const scene::Stage& stage, Entity entity) {
    if (entity.is(Sort::actor)) return stage.cast[entity.number].height;
    if (entity.is(Sort::prop)) return stage.set.props[entity.number].size.prod();
    return scene::bounds_of(stage.set.rooms[entity.number].outline).volume();
}

std::set<Entity> listed_under(const std::map<std::string, std::set<Entity>>& index, const std::string& key) {
    const auto found = index.find(key);
    return found == index.end() ? std::set<Entity>() : found->second;
}

}  // namespace

std::string which_of(const scene::Stage& stage, std::span<const Entity> candidates) {
    constexpr std::size_t most_named = 8;
    std::vector<std::string> names;
    for (const Entity each : candidates.first(std::min(candidates.size(), most_named)))
        names.push_back(name_of(stage, each));
    if (candidates.size() > most_named)
        names.push_back(fmt::format("one of {} more", candidates.size() - most_named));
    return fmt::format("Which do you mean: {}?", scene::listed(names, "or"));
}

bool is_of_sex(const scene::CastMember& member, std::string_view sex) {
    return sex.empty() || member.appearance.kind == scene::BodyKind::mannequin ||
           member.appearance.is_female() == (sex == "female");
}

Referent Referents::read_pronoun(const Constituent& phrase, const Suits& suits) const {
    const std::string pronoun = phrase.value_of("pronoun");
    if (pronoun == "you") return addressee();
    if (pronoun == "held") return {.pick = Pick::held};
    Referent others{.pick = pronoun == "anyone"     ? Pick::any
                            : pronoun == "everyone" ? Pick::every
                                                    : Pick::the};
    for (std::size_t i = 0; i < lexicon_.stage.actor_count(); ++i) {
        // "Bob leaves, and Ada follows him."
        const bool has_just_left =
            pronoun == "person" &&
            std::ranges::count(discourse_.people | std::views::reverse | std::views::take(2), i) > 0;
        if (i != discourse_.addressee && (!discourse_.absent.contains(i) || has_just_left) &&
            (pronoun == "each_other" ? std::ranges::count(discourse_.group, i) > 0
                                     : std::ranges::count(discourse_.doers, i) == 0))
            others.candidates.push_back({Sort::actor, i});
    }
    if (pronoun == "each_other" && others.candidates.size() > 1) others.pick = Pick::any;
    if (others.pick != Pick::the || pronoun == "each_other") return others;

    // A body's sex may be only a guess, so it rules nobody out unless somebody else has the right one.
    const auto is_the_wrong_sex = [&](Entity each) {
        return each.is(Sort::actor) && !is_of_sex(lexicon_.stage.cast[each.number], phrase.value_of("sex"));
    };
    if (!std::ranges::all_of(others.candidates, is_the_wrong_sex))
        std::erase_if(others.candidates, is_the_wrong_sex);
    const bool could_be_people = others.candidates.size() > 1 && suits.test(others.candidates[0]);
    const auto fits = [&](const Referent& each) {
        return std::ranges::any_of(each.candidates, [&](Entity entity) {
            const bool is_a_person = entity.is(Sort::actor);
            return suits.test(entity) &&
                   (!is_a_person || std::ranges::count(others.candidates, entity) > 0) &&
                   (pronoun == "them" ? is_a_person || each.pick == Pick::every || !could_be_people
                                      : is_a_person == (pronoun == "person"));
        });
    };
    if (discourse_.cause && fits(*discourse_.cause)) return {Pick::cause, discourse_.cause->candidates};
    if (const auto last = std::ranges::find_if(discourse_.things.rbegin(), discourse_.things.rend(), fits);
        last != discourse_.things.rend())
        return *last;
    for (const std::size_t actor : std::views::reverse(discourse_.people)) {
        if (Referent person{.candidates = {{Sort::actor, actor}}}; fits(person)) return person;
    }
    return pronoun == "thing" ? Referent{.pick = Pick::held} : others;
}

void Referents::narrow(Referent& referent, const Constituent& modifier) const {
    const scene::Stage& stage = lexicon_.stage;
    std::vector<Entity>& candidates = referent.candidates;
    const auto keep = [&](auto test) { std::erase_if(candidates, std::not_fn(test)); };
    const auto is_called_so = [&](Entity each) {
        return listed_under(lexicon_.adjectives, modifier.value).contains(each);
    };
    if (modifier.key == "pick") {
        referent.pick = modifier.value == "any"     ? Pick::any
                        : modifier.value == "every" ? Pick::every
                                                    : Pick::farthest;
    } else if (modifier.key == "adjective") {
        keep(is_called_so);
    } else if (modifier.key == "colour") {
        keep([&](Entity each) {
            return is_called_so(each) ||
                   (!each.is(Sort::room) &&
                    name_of(each.is(Sort::actor) ? stage.cast[each.number].color
                                                 : stage.set.props[each.number].color) == modifier.value);
        });
    } else if (modifier.key == "quality") {
        for (const Quality& quality : lexicon_.qualities.at(modifier.value)) {
            const auto has_it = [&](Entity each) {
                return each.is(Sort::prop) && stage.set.props[each.number].kind->state.contains(quality.key);
            };
            if (std::ranges::none_of(candidates, has_it)) continue;
            keep(has_it);
            return referent.qualities.push_back(quality);
        }
        candidates.clear();
    } else if (modifier.key == "size" && !candidates.empty()) {
        const auto size = [&](Entity each) {
            return size_of(stage, each) * (modifier.value == "big" ? 1 : -1);
        };
        keep([&, most = size(std::ranges::max(candidates, {}, size))](Entity each) {
            return size(each) > most - 1e-9;
        });
    } else if (modifier.key == "ordinal") {
        const auto place = std::size_t(modifier.value[0] - '1');
        candidates = place < candidates.size() ? std::vector{candidates[place]} : std::vector<Entity>();
    } else if (modifier.key == "other") {
        const auto is_known = [&](const Referent& each) {
            return each.candidates.size() == 1 && std::ranges::count(candidates, each.candidates[0]) > 0;
        };
        const auto last =
            std::ranges::find_if(discourse_.things.rbegin(), discourse_.things.rend(), is_known);
        if (last != discourse_.things.rend()) std::erase(candidates, last->candidates[0]);
        referent.is_elsewhere = last == discourse_.things.rend();
    }
}

Referent Referents::read_nominal(const Constituent& phrase) {
    // "The bottle, drinks" is a thing and a deed.
    if (const Constituent* head = phrase.find("noun");
        head != nullptr && head->from > phrase.from && words_[head->from - 1].text == ",")
        throw Objection{fmt::format("I don't see \"{}\" anywhere.", typed(phrase))};
    Referent referent;
    std::string noun = phrase.value_of("noun");
    if (noun.ends_with('*')) {
        noun.pop_back();
        referent.pick = Pick::every;
    }
    if (noun.empty()) noun = discourse_.noun;  // "the red one"
    discourse_.noun = noun;
    // A thing's own name beats another's last word, but not the noun for its kind: with two doors, one may be
    // "door".
    const std::set<Entity> named = listed_under(lexicon_.names, noun);
    std::set<Entity> found = listed_under(lexicon_.nouns, noun);
    const bool has_modifiers = phrase.inner.size() > 1;
    if (!named.empty() && !has_modifiers && !found.contains(*named.begin())) found.clear();
    // "The stool" is not a chair, though a chair answers to that where there is no stool.
    const auto is_of_that_kind = [&](Entity each) {
        return each.prop() && key_of(lexicon_.stage[*each.prop()].kind->name) == noun;
    };
    if (!has_modifiers && referent.pick != Pick::every && std::ranges::any_of(found, is_of_that_kind))
        std::erase_if(found, std::not_fn(is_of_that_kind));
    found.insert(named.begin(), named.end());
    referent.candidates = {found.begin(), found.end()};
    if (found.size() > 1) std::erase(referent.candidates, addressee().candidates[0]);
    for (const bool by_rank : {false, true}) {
        for (const Constituent& modifier : phrase.inner) {
            if ((modifier.key == "size" || modifier.key == "ordinal") == by_rank) narrow(referent, modifier);
        }
    }
    if (const Constituent* by = phrase.find("by")) referent.by = std::make_shared<const Referent>(read(*by));
    return referent;
}

Referent Referents::read(const Constituent& phrase, const Suits& suits) {
    if (const Constituent* variable = phrase.find("variable")) {
        if (discourse_.is_a_story)
            throw Objection{fmt::format("Only a role can say \"{}\".", variable->value)};
        return {.pick = Pick::variable, .words = variable->value};
    }
    const Constituent* pronoun = phrase.find("pronoun");
    Referent referent = pronoun != nullptr ? read_pronoun(phrase, suits) : read_nominal(phrase);
    referent.words = typed(phrase);
    if ((suits.takes_any || (discourse_.is_a_story && referent.candidates.size() > 1)) &&
        referent.pick == Pick::the)
        referent.pick = Pick::any;
    if (referent.pick == Pick::held) {
        const auto& props = lexicon_.stage.set.props;
        for (std::size_t i = 0; i < props.size(); ++i) {
            if (props[i].kind->is("portable") && suits.test({Sort::prop, i}))
                referent.candidates.push_back({Sort::prop, i});
        }
    }
    std::vector<Entity>& candidates = referent.candidates;
    if (candidates.empty()) {
        throw Objection{pronoun != nullptr ? fmt::format("I don't know what \"{}\" is.", referent.words)
                                           : fmt::format("I don't see \"{}\" anywhere.", referent.words)};
    }
    if (std::erase_if(candidates, std::not_fn(suits.test)); candidates.empty())
        throw Objection{fmt::format("I can't {} {}.", suits.verb, referent.words)};

    // Which is in the hand, in a room or in some state is known only when the time comes.
    const auto may_be_settled = [&](Entity each) {
        return each.is(Sort::room) ||
               (each.is(Sort::prop) && lexicon_.stage.set.props[each.number].kind->is("portable"));
    };
    if (referent.pick == Pick::the && candidates.size() > 1 && referent.qualities.empty() && !referent.by &&
        !std::ranges::all_of(candidates, may_be_settled))
        throw Objection{which_of(lexicon_.stage, candidates)};

    if (candidates.size() == 1 && candidates[0].is(Sort::actor) &&
        candidates[0].number != discourse_.addressee)
        discourse_.mention(candidates[0].number);
    if (pronoun != nullptr && candidates.size() == 1 && phrase.to > phrase.from)
        discourse_.antecedents.push_back({phrase.to - 1, candidates[0]});
    // One who has a letter and sinks into a chair is not likely to mean the chair by "it".
    const bool is_just_any_seat = phrase.value_of("pick") == "any" && candidates[0].prop() &&
                                  lexicon_.stage[*candidates[0].prop()].kind->is("seat");
    std::vector<Referent>& things = discourse_.things;
    if (pronoun == nullptr && !candidates[0].is(Sort::actor))
        things.insert(is_just_any_seat ? things.begin() : things.end(), referent);
    return referent;
}

}  // namespace cueline::grammar
