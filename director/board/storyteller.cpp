#include "director/board/storyteller.h"

#include <utility>

#include <fmt/format.h>

#include "director/board/heading.h"
#include "director/narration/names.h"
#include "director/narration/wording.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

constexpr std::size_t most_named = 4;  // of those who do the same

void add_sentence(std::string& text, const std::string& words) {
    text += fmt::format("{}{}.", text.empty() ? "" : " ", scene::capitalised(words));
}

std::string names_of(const scene::Stage& stage, const std::vector<ActorId>& actors) {
    const std::size_t named = actors.size() > most_named ? most_named - 1 : actors.size();
    std::vector<std::string> names;
    for (std::size_t i = 0; i < named; ++i) names.push_back(story_name(stage, actors[i]));
    if (named < actors.size()) names.push_back(fmt::format("{} others", actors.size() - named));
    return scene::listed(names);
}

/// Those who have the same words are gathered, in the order in which the first of each came.
using Gathered = std::vector<std::pair<std::string, std::vector<ActorId>>>;
void gather(Gathered& groups, const std::string& words, ActorId actor) {
    const auto same = std::ranges::find(groups, words, &Gathered::value_type::first);
    (same != groups.end() ? *same : groups.emplace_back(words, std::vector<ActorId>()))
        .second.push_back(actor);
}

/// One is on a road, a path or a beach, but in a room or a park.
bool is_a_surface(const scene::Room& room) {
    using enum scene::Ground;
    return !room.walls &&
           (room.ground == road || room.ground == pavement || room.ground == gravel || room.ground == sand);
}

/// Its name, or a pronoun if it is what was last named.
std::string reference_to(const scene::Stage& stage, const std::string& id, std::string& last) {
    const bool is_repeated = last == id;
    last = is_repeated ? "" : id;
    if (const std::optional<PropId> prop = stage.set.find_prop(id))
        return is_repeated ? "it" : story_name(stage, *prop);
    for (const ActorId actor : stage.actor_ids()) {
        if (stage[actor].id != id) continue;
        const std::string_view pronoun = pronouns_of(stage[actor]).object;
        return is_repeated && !pronoun.empty() ? std::string(pronoun) : story_name(stage, actor);
    }
    for (const RoomId room : stage.room_ids()) {
        if (stage[room].id == id) return story_name(stage, room);
    }
    return "";
}

/// What comes into the actor's hand in the course of a step, or leaves it.
std::optional<PropId> thing_passed(const Performance& performance, const Step& step) {
    const auto is_during = [&](double time) { return time > step.start && time <= step.end; };
    for (const PropId prop : performance.stage.prop_ids()) {
        for (const Attachment& held : performance.take.attachments(prop)) {
            if (held.parent == step.actor && (is_during(held.from) || is_during(held.until))) return prop;
        }
    }
    return std::nullopt;
}

std::string clause_of(const Performance& performance, const Happening& happening, grammar::Tense tense,
                      bool is_alone, std::string& last) {
    const scene::Stage& stage = performance.stage;
    if (happening.sort == Happening::Sort::pose) return conjugated("hold", tense) + " a pose";
    if (happening.step == nullptr)
        return conjugated(happening.sort == Happening::Sort::entrance ? "enter" : "leave", tense);
    const Step& step = *happening.step;
    const scene::Action& action = stage[step.what];
    StepTerms terms{.possessive = is_alone ? pronouns_of(stage[step.actor]).possessive : "their"};
    std::optional<std::string> target = step.target == stage[step.actor].id ? std::nullopt : step.target;
    const bool passes_a_thing =
        action.effects.hands_over || action.effects.takes_over || action.effects.thrown || action.answers;
    const std::optional<PropId> thing = passes_a_thing ? thing_passed(performance, step) : std::nullopt;
    // One who is knocked down falls, and their step's target is only who did it.
    if (step.is_inserted() && !action.partner && action.words.before_target.empty() &&
        !stage.set.find_prop(target.value_or("")))
        target.reset();
    if (thing) terms.thing = reference_to(stage, stage[*thing].id, last);
    if (thing && target == stage[*thing].id) target.reset();

    // One picks it up, but climbs on it and switches it on. A name is right after them all.
    if (action.words.before_target.empty() && action.words.verb.find(' ') != std::string::npos && !thing)
        last.clear();

    const bool is_a_path = happening.sort == Happening::Sort::journey &&
                           (!target || action.motion.generator == scene::Generator::gait);
    if (target && !is_a_path) terms.target = reference_to(stage, *target, last);
    std::string clause = caption_of(stage, step, tense, terms);
    if (const auto passage =
            happening.sort == Happening::Sort::deed ? passage_of(performance, step) : std::nullopt)
        return fmt::format("{} and {} {} {}", clause, conjugated("go", tense), passage->way,
                           reference_to(stage, *passage->goal, last));
    const bool drives =
        happening.sort == Happening::Sort::journey && action.motion.generator == scene::Generator::drive;
    if ((!is_a_path && !drives) || (!is_alone && !target)) return clause;
    const bool arrives = is_a_path && target && happening.end >= step.end;
    const Heading heading = arrives ? Heading{"to", target} : heading_of(performance, happening);
    if (!heading.way.empty()) clause += " " + heading.way;
    return heading.goal ? clause + " " + reference_to(stage, *heading.goal, last) : clause;
}

}  // namespace

std::string Storyteller::opening(const scene::Scene& scene) const {
    Gathered places;
    std::string belongings;
    for (const ActorId actor : scene::ids_between<ActorId>(0, scene.actors.size())) {
        if (!performance_.take.presence(actor).at(0)) continue;
        const scene::Starts& starts = scene.actors[actor].starts;
        const std::optional<PropId> seat = stage_.set.find_prop(starts.on.value_or(""));
        const std::optional<RoomId> room = room_round(stage_, stage_[actor].mark.at);
        if (seat && (!stage_[*seat].kind->seats.empty() || !room)) {
            gather(places, (stage_[*seat].kind->seats.empty() ? "on " : "in ") + story_name(stage_, *seat),
                   actor);
        } else if (room) {
            gather(places, (is_a_surface(stage_[*room]) ? "on " : "in ") + story_name(stage_, *room), actor);
        }
        std::vector<std::string> things;
        for (const std::string& id : starts.holding) {
            if (const auto prop = stage_.set.find_prop(id)) things.push_back(story_name(stage_, *prop));
        }
        if (!things.empty())
            add_sentence(belongings, story_name(stage_, actor) + " has " + scene::listed(things));
    }
    std::string text;
    for (const auto& [place, actors] : std::span(places).first(std::min(places.size(), most_named)))
        add_sentence(
            text, fmt::format("{} {} {}", names_of(stage_, actors), actors.size() > 1 ? "are" : "is", place));
    return text.empty() || belongings.empty() ? text + belongings : text + " " + belongings;
}

std::string Storyteller::action(Told happenings, const IsSeen& is_seen) {
    std::vector<ActorId> doers;
    std::map<ActorId, std::vector<const Happening*>> deeds;
    for (const Happening* each : happenings) {
        if (each->sort == Happening::Sort::line ||
            (each->sort == Happening::Sort::pose && happenings.size() > 1))
            continue;
        if (deeds[each->actor].empty()) doers.push_back(each->actor);
        deeds[each->actor].push_back(each);
    }
    Gathered groups;
    for (const ActorId actor : doers) {
        std::string object;
        gather(groups, predicate(deeds[actor], grammar::Tense::plain, false, object), actor);
    }

    std::string text;
    for (const auto& [together, actors] : groups) {
        if (actors.size() > 2) {
            add_sentence(text, names_of(stage_, actors) + " " + together);
            subject_.reset();
            continue;
        }
        for (const ActorId actor : actors) {
            const std::string_view pronoun = pronouns_of(stage_[actor]).subject;
            const bool is_known = std::exchange(subject_, actor) == actor && !pronoun.empty();
            if (!is_known) object_.clear();
            const std::string mood = new_mood(*deeds[actor].front(), moods_in_action_);
            add_sentence(text, fmt::format("{}{}{}{} {}", is_seen(actor) ? "" : "off screen, ", mood,
                                           mood.empty() ? "" : ", ",
                                           is_known ? std::string(pronoun) : story_name(stage_, actor),
                                           predicate(deeds[actor], grammar::Tense::present, true, object_)));
        }
    }
    // After "Ada hugs Eve", "she" could be either.
    const auto is_alike = [&](const scene::CastMember& other) {
        return &other != &stage_[*subject_] &&
               pronouns_of(other).subject == pronouns_of(stage_[*subject_]).subject &&
               scene::lowered(text).find(scene::lowered(other.name)) != text.npos;
    };
    if (subject_ && (text.empty() || std::ranges::any_of(stage_.billed(), is_alike))) subject_.reset();
    return text;
}

std::string Storyteller::introduction(const std::vector<ActorId>& actors) const {
    return actors.empty() ? "" : "We see " + names_of(stage_, actors) + ".";
}

std::string Storyteller::reaction(const std::vector<ActorId>& onlookers, bool to_words) {
    const grammar::Tense tense = onlookers.size() == 1 ? grammar::Tense::present : grammar::Tense::plain;
    std::string text;
    if (onlookers.empty()) return text;
    add_sentence(text, names_of(stage_, onlookers) + " " +
                           (to_words ? conjugated("listen", tense) : conjugated("look", tense) + " on"));
    subject_.reset();
    return text;
}

std::vector<Speech> Storyteller::dialogue(Told happenings, const IsSeen& is_seen) {
    std::vector<Speech> speeches;
    std::optional<ActorId> speaker;
    for (const Happening* line : happenings) {
        if (line->sort != Happening::Sort::line) continue;
        if (subject_ != line->actor) subject_.reset();
        std::string manner = new_mood(*line, moods_in_speech_);
        if (line->step->addressee && stage_.actor_count() > 2)
            manner += (manner.empty() ? "to " : ", to ") + story_name(stage_, *line->step->addressee);
        if (std::exchange(speaker, line->actor) == line->actor && manner.empty()) {
            speeches.back().text += " " + line->step->text;
        } else {
            speeches.push_back({stage_[line->actor].name, !is_seen(line->actor), manner, line->step->text});
        }
    }
    return speeches;
}

std::string Storyteller::predicate(Told happenings, grammar::Tense tense, bool is_alone,
                                   std::string& last_referred_to) const {
    std::vector<std::string> clauses;
    const Step* before = nullptr;
    for (const Happening* each : happenings) {
        const Step* step = each->step;
        const bool is_repeated = step != nullptr && before != nullptr && step->what == before->what &&
                                 step->target == before->target && step->clip == before->clip;
        if (!is_repeated)
            clauses.push_back(clause_of(performance_, *each, tense, is_alone, last_referred_to));
        before = step;
    }
    return scene::listed(clauses);
}

/// Empty unless it is another than they were last said to be in.
std::string Storyteller::new_mood(const Happening& happening, Moods& told) const {
    if (stage_[happening.actor].is_extra()) return "";
    const ActionId mood = performance_.mood_at(happening.actor, happening.moment);
    const auto [entry, is_first] = told.try_emplace(happening.actor, mood);
    const bool is_new = std::exchange(entry->second, mood) != mood || is_first;
    return is_new && stage_[mood].serves != scene::Need::composure ? scene::spoken(stage_[mood].name) : "";
}

}  // namespace cueline::director
