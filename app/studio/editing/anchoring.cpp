#include "app/studio/editing/anchoring.h"

#include <map>
#include <ranges>

#include "app/studio/editing/edits.h"
#include "app/studio/editing/moments.h"
#include "app/studio/editing/presence.h"
#include "scene/easing.h"

namespace cueline::studio {
namespace {

using director::Hold;
using director::Performance;
using director::Step;
using scene::Scene;

constexpr double at_once = 0.05;    // seconds
constexpr double unnoticed = 0.12;  // seconds by which an anchor may miss

double to_the_millisecond(double seconds) {
    return std::round(seconds * 1e3) / 1e3;
}

/// The ways to tell a time in terms of the action, the most fitting first.
std::vector<Hold> holds_for(const Scene& scene, const Performance& performance, double time,
                            std::size_t actor, const std::string& after) {
    std::vector<Hold> holds;
    const auto offer = [&](const Hold& hold) {
        if (std::holds_alternative<scene::Anchor>(hold.moment) &&
            std::ranges::count(holds, hold.moment, &Hold::moment) == 0)
            holds.push_back({hold.moment, hold.delay < at_once ? 0 : to_the_millisecond(hold.delay)});
    };
    const auto offer_end = [&](const std::string& id, double longest_wait) {
        const scene::Anchor end{id, 1};
        const std::optional<double> ends = time_of(scene, performance, end);
        if (ends && *ends < time + at_once && time - *ends < longest_wait) offer({end, time - *ends});
    };
    if (const std::optional<NamedMoment> moment = moment_at(performance, time)) offer({moment->anchor()});
    if (find_entry(scene.directions, after)) offer_end(after, HUGE_VAL);
    for (const Step& step : performance.steps | std::views::reverse) {
        if (step.node != 0 && !step.is_inserted() && std::abs(step.end - time) < at_once)
            offer_end(step.source, at_once);
    }
    const auto is_theirs_and_under_way = [&](const Step& step) {
        return step.actor == actor && step.node != 0 && !step.is_inserted() && step.start <= time &&
               step.end > time;
    };
    if (std::ranges::any_of(performance.steps, is_theirs_and_under_way))
        offer(hold_on_the_action(scene, performance, time, actor));
    offer(hold_on_the_action(scene, performance, time));
    for (const Step& step : performance.steps) {
        if (!step.is_inserted() || step.node == 0 || step.start > time || step.end <= time) continue;
        const std::string id = *served_by(performance, step);
        const std::optional<std::size_t> told = find_entry(scene.directions, id);
        const director::Outcome outcome = told ? performance.outcomes[*told] : director::Outcome();
        offer({scene::Anchor{
            id, told ? std::round(scene::ramp(time, outcome.begun, outcome.done) * 1e4) / 1e4 : 0}});
    }
    return holds;
}

/// Roles are left out from `time` on, since the least change may set them on another course.
bool play_alike(const Performance& a, const Performance& b, double time) {
    const auto steps_of = [&](const Performance& performance) {
        std::vector<const Step*> steps;
        for (const Step& step : performance.steps) {
            if (step.node != 0 || step.start < time - unnoticed) steps.push_back(&step);
        }
        std::ranges::stable_sort(steps, {},
                                 [](const Step* step) { return std::pair(step->actor, step->node); });
        return steps;
    };
    return b.diagnostics.size() <= a.diagnostics.size() &&
           std::ranges::equal(steps_of(a), steps_of(b), [](const Step* one, const Step* other) {
               return one->actor == other->actor && one->action == other->action &&
                      one->text == other->text && std::abs(one->start - other->start) < unnoticed;
           });
}

/// What was asked for and is under way at that time, or else has ended last. It prefers that actor's.
const Step* step_before(const Performance& performance, double time, std::optional<std::size_t> actor) {
    const auto rank = [&](const Step& step) {
        return std::tuple(std::min(step.end + at_once, time), step.actor == actor, step.start);
    };
    const Step* latest = nullptr;
    for (const Step& step : performance.steps) {
        if (step.node != 0 && step.start < time - at_once &&
            (latest == nullptr || rank(step) > rank(*latest)))
            latest = &step;
    }
    return latest;
}

/// How far an edit has moved a time that goes with that step of the old performance.
double drift_of(const Step& old, double time, const Performance& old_performance,
                const Performance& performance) {
    const auto namesakes_in = [&](const Performance& each) {
        std::vector<const Step*> steps;
        for (const Step& step : each.steps) {
            if (step.action == old.action && step.source == old.source &&
                each.tree.nodes[step.node].id == old_performance.tree.nodes[old.node].id)
                steps.push_back(&step);
        }
        return steps;
    };
    const std::vector<const Step*> were = namesakes_in(old_performance);
    const std::vector<const Step*> are = namesakes_in(performance);
    if (are.empty()) return 0;
    const auto place = std::size_t(std::ranges::find(were, &old) - were.begin());
    const Step& now = *are[std::min(place, are.size() - 1)];
    // A takeover cuts short what it interrupts, so only the start of that tells.
    const bool was_over = old.end < time + at_once;
    return was_over ? now.end - old.end : now.start - old.start;
}

}  // namespace

void anchor_direction(Scene& scene, const std::string& id, const Rehearse& rehearse,
                      const std::string& after) {
    const std::size_t number = *find_entry(scene.directions, id);
    const scene::Direction timed = scene.directions[number];
    const double* time = timed.at ? std::get_if<double>(&*timed.at) : nullptr;
    if (time == nullptr || *time == 0) return;

    // Its anchor is looked up before it has interrupted anything, and cannot be in what waits for it.
    Scene without = scene;
    without.directions.erase(without.directions.begin() + std::ptrdiff_t(number));
    const Performance by_the_clock = rehearse(scene);
    for (const Hold& hold : holds_for(without, rehearse(without), *time,
                                      by_the_clock.tree.directions[number].addressee, after)) {
        scene.directions[number].at = hold.moment;
        scene.directions[number].delay = timed.delay + hold.delay;
        const Performance anchored = rehearse(scene);
        // A delay holds back a deed, but not a ban or a standing order.
        const auto is_a_deed = [](const grammar::Order& order) {
            return std::holds_alternative<grammar::Command>(order.meaning) ||
                   std::holds_alternative<grammar::Question>(order.meaning);
        };
        const std::optional<double> given = anchored.outcomes[number].given;
        if (given && play_alike(by_the_clock, anchored, *time) &&
            (std::abs(*given - *time) < unnoticed ||
             std::ranges::all_of(anchored.tree.directions[number].orders, is_a_deed)))
            return;
    }
    scene.directions[number] = timed;
}

bool follow_the_action(Scene& scene, const Performance& performance, const Scene& old_scene,
                       const Performance& old_performance) {
    // What comes after a takeover has yet to be moved by it.
    std::map<std::string, double> moved;
    const auto follow = [&](double& time, const Step* cause) {
        if (cause == nullptr) return 0.0;
        const auto pending = moved.find(*served_by(old_performance, *cause));
        const double drift =
            pending != moved.end() ? pending->second : drift_of(*cause, time, old_performance, performance);
        if (std::abs(drift) < at_once) return 0.0;
        time = to_the_millisecond(std::max(0.0, time + drift));
        return drift;
    };
    bool has_moved_any = false;
    std::multimap<double, std::size_t> takeovers;
    for (std::size_t i = 0; i < old_scene.strokes.size(); ++i) {
        if (old_scene.strokes[i].when) takeovers.emplace(old_scene.strokes[i].when->time, i);
    }
    for (const auto& [time, old] : takeovers) {
        scene::Stroke* stroke = entry_called(scene.strokes, old_scene.strokes[old].id);
        if (stroke == nullptr || stroke->when != old_scene.strokes[old].when) continue;
        const double drift = follow(
            stroke->when->time, step_before(old_performance, time, old_performance.tree.readings[old].actor));
        if (drift == 0) continue;
        has_moved_any = true;
        moved[stroke->id] = drift;
        for (const scene::Stroke& later : old_scene.strokes) {
            if (later.on && !later.when && moved.contains(later.on->anchor.of))
                moved.emplace(later.id, drift);
        }
    }
    for (std::size_t i = 0; i < std::min(scene.actors.size(), old_scene.actors.size()); ++i) {
        for (const Passage passage : {Passage::entrance, Passage::exit}) {
            std::optional<scene::Moment>& moment = scene.actors[i].*member_for(passage);
            double* time = moment ? std::get_if<double>(&*moment) : nullptr;
            if (time == nullptr || scene.actors[i].id != old_scene.actors[i].id ||
                moment != old_scene.actors[i].*member_for(passage))
                continue;
            const Step* cause = step_before(old_performance, *time, i);
            if (cause != nullptr && cause->end < *time) has_moved_any |= follow(*time, cause) != 0;
        }
    }
    return has_moved_any;
}

}  // namespace cueline::studio
