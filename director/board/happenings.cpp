#include "director/board/happenings.h"

#include "director/board/heading.h"
#include "director/narration/wording.h"
#include "scene/entries.h"

namespace cueline::director {
namespace {

using scene::Generator;

constexpr double shortest_journey = 0.5;  // metres
constexpr double shortest_errand = 2.5;   // metres, of a journey that nobody asked for or that only goes on
constexpr double longest_halt = 1;        // seconds between a journey and the deed that it leads to

bool travels(const Performance& performance, const Step& step) {
    const Generator generator = performance.generator_of(step);
    return !step.ways.empty() &&
           (finds_its_own_way(generator) ||
            std::ranges::count(std::array{Generator::gait, Generator::follow, Generator::clip,
                                          Generator::drive, Generator::travel},
                               generator) > 0);
}

bool moves_a_seat(const Performance& performance, const Step& step) {
    const std::optional<PropId> prop = performance.stage.set.find_prop(step.target.value_or(""));
    return prop && performance.generator_of(step) == Generator::push &&
           std::ranges::any_of(performance.stage[*prop].kind->uses,
                               [](const scene::Kind::Use& use) { return !use.posture.empty(); });
}

/// "Ada hugs Bob" and "Ada hands the cup to Bob" say all that Bob does.
bool is_implied(const Performance& performance, const Step& step) {
    const scene::Action& action = performance.stage[step.what];
    const bool receives = action.serves == scene::Need::picking_up;
    return (action.partner || receives) && std::ranges::any_of(performance.steps, [&](const Step& other) {
               return other.start < step.end && other.end > step.start &&
                      other.target == performance.stage[step.actor].id &&
                      (receives ? performance.stage[other.what].effects.hands_over
                                : other.what == step.what && !other.is_inserted());
           });
}

/// One sits down on the way to lying down.
bool leads_to_a_posture(const Performance& performance, const Step& step) {
    const auto changes_posture = [&](const Step& each) {
        return performance.generator_of(each) == Generator::posture;
    };
    return changes_posture(step) && std::ranges::any_of(performance.steps, [&](const Step& other) {
               return other.actor == step.actor && std::abs(other.start - step.end) < 0.01 &&
                      changes_posture(other);
           });
}

bool is_trivial(const Performance& performance, const Step& step) {
    using enum scene::Need;
    const scene::Action& action = performance.stage[step.what];
    if (!is_worth_telling(performance.stage, step) || is_handing_over_unasked(performance.stage, step) ||
        action.mood)
        return true;
    return step.is_inserted() &&
           (std::ranges::count(std::array{facing, making_way, inspecting}, action.serves) > 0 ||
            moves_a_seat(performance, step) || is_implied(performance, step) ||
            leads_to_a_posture(performance, step));
}

/// The moment that its file names, or else its climax.
double telling_moment(const scene::Action& action, const Step& step) {
    const auto named =
        std::ranges::find(step.moments, action.pictured, &std::pair<std::string, double>::first);
    if (named != step.moments.end()) return named->second;
    const auto share = [&](double of_the_step) { return std::lerp(step.start, step.end, of_the_step); };
    // A door is seen on the swing, and a change of posture as it is all but over.
    if (action.motion.generator == Generator::handle || action.motion.generator == Generator::push)
        return share(0.5);
    if (!step.moments.empty()) return step.moments.front().second;
    return share(action.motion.generator == Generator::posture || action.motion.lasts ? 0.85 : 0.5);
}

/// What the planner adds is a deed if it changes a thing, as the opening of a door does.
Happening::Sort sort_of(const Performance& performance, const Step& step) {
    if (!step.text.empty()) return Happening::Sort::line;
    const bool is_about_a_thing = performance.stage.set.find_prop(step.target.value_or("")).has_value();
    const bool is_minor =
        step.is_inserted() && (!is_about_a_thing || performance.generator_of(step) == Generator::posture ||
                               performance.stage[step.what].serves == scene::Need::riding);
    return is_minor || performance.is_a_pastime(step) ? Happening::Sort::aside : Happening::Sort::deed;
}

double metres_gone(const Performance& performance, const Happening& journey) {
    constexpr int pieces = 8;
    const auto place = [&](int piece) {
        return performance.take.hips(journey.actor,
                                     std::lerp(journey.start, journey.end, double(piece) / pieces));
    };
    double metres = 0;
    for (int i = 0; i < pieces; ++i) metres += scene::level(place(i + 1) - place(i)).norm();
    return metres;
}

/// One actor's. A path is one journey, whatever it was staged as, up to each deed that is done on the way.
std::vector<Happening> journeys_of(const Performance& performance, const std::vector<const Step*>& paths,
                                   const std::vector<const Step*>& deeds) {
    std::vector<Happening> journeys;
    const auto deed_from = [&](double time) {
        return std::ranges::lower_bound(deeds, time - 1e-3, {}, &Step::start);
    };
    for (const Step* path : paths) {
        Happening* last = journeys.empty() ? nullptr : &journeys.back();
        const bool continues =
            last != nullptr && last->step->what == path->what && last->step->source == path->source &&
            last->step->node == path->node &&
            (deed_from(last->end) == deeds.end() || (*deed_from(last->end))->start >= path->start);
        if (continues) last->end = path->end;
        if (!continues)
            journeys.push_back({Happening::Sort::journey, path->actor, path, path->start, path->end});
        for (auto deed = deed_from(path->start + 0.1); deed != deeds.end() && (*deed)->start < path->end;
             ++deed) {
            if (!(*deed)->target) continue;
            journeys.back().end = (*deed)->start;
            journeys.push_back({.sort = Happening::Sort::journey,
                                .actor = path->actor,
                                .step = path,
                                .start = std::min((*deed)->end, path->end),
                                .end = path->end,
                                .goes_on = true});
        }
    }
    std::erase_if(journeys, [&](const Happening& each) {
        const auto room_at = [&](double time) {
            return room_round(performance.stage, performance.take.hips(each.actor, time));
        };
        const bool is_minor =
            (each.step->is_inserted() || each.goes_on) && room_at(each.start) == room_at(each.end);
        return each.end <= each.start ||
               metres_gone(performance, each) < (is_minor ? shortest_errand : shortest_journey);
    });
    for (Happening& each : journeys) {
        each.moment = std::lerp(each.start, each.end, 0.45);  // early, so that its arrow is still ahead
        if (const Happening* before = &each == journeys.data() ? nullptr : &each - 1)
            each.goes_on = each.goes_on ||
                           (before->step->what == each.step->what && each.start < before->end + longest_halt);
        const auto next = deed_from(each.end - 0.1);
        if (next != deeds.end() && (*next)->start < each.end + longest_halt) each.leads_to = *next;
    }
    return journeys;
}

}  // namespace

std::vector<Happening> happenings_of(const scene::Scene& scene, const Performance& performance) {
    using Sort = Happening::Sort;
    const scene::Stage& stage = performance.stage;
    std::vector<Happening> all;
    std::vector<std::vector<const Step*>> paths(stage.cast.size());
    std::vector<std::vector<const Step*>> deeds(stage.cast.size());
    for (const Step& step : performance.steps) {
        const bool is_a_pastime = performance.is_a_pastime(step);
        if (step.text.empty() && !is_a_pastime && is_trivial(performance, step)) continue;
        if (!is_a_pastime && travels(performance, step)) {
            paths[step.actor].push_back(&step);
            continue;
        }
        const double moment = is_a_pastime ? step.start : telling_moment(stage[step.what], step);
        all.push_back({sort_of(performance, step), step.actor, &step, step.start, step.end, moment});
        if (all.back().sort == Sort::deed) deeds[step.actor].push_back(&step);
    }
    for (const ActorId actor : stage.actor_ids()) {
        std::ranges::copy(journeys_of(performance, paths[actor], deeds[actor]), std::back_inserter(all));
        if (stage[actor].is_extra()) continue;
        for (const auto& [enters, leaves] : performance.take.presence(actor).stays()) {
            if (enters > 0 && enters < HUGE_VAL)
                all.push_back({Sort::entrance, actor, nullptr, enters, enters + 2, enters + 0.3});
            if (leaves < HUGE_VAL) all.push_back({Sort::exit, actor, nullptr, leaves, leaves, leaves});
        }
    }
    for (std::size_t i = 0; i < performance.key_times.size(); ++i) {
        const std::optional<double> time = performance.key_times[i];
        if (const auto actor = find_entry(scene.actors, scene.keys[i].of); actor && time)
            all.push_back(
                {Sort::pose, ActorId(*actor), nullptr, *time - 1, *time + scene.keys[i].hold + 1, *time});
    }
    std::ranges::stable_sort(all, {}, &Happening::moment);
    return all;
}

}  // namespace cueline::director
