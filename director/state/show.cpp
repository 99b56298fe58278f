#include "director/state/show.h"

#include <algorithm>

#include "motionlib/playback/key_player.h"

namespace cueline::director {
namespace {

Step with_times(const Show& show, StepId id) {
    Step step = show.graph.steps[id].step;
    step.start = show.schedule[id].start;
    step.end = show.schedule[id].end;
    return step;
}

void add_task(const Show& show, const Task& task, Step& step) {
    const Slot& slot = show.schedule[task];
    if (const LapWork* work = task.lap()) {
        step.ways.push_back(slot.way.value_or(work->lap.curve));
        if (!task.prop) step.laps.emplace_back(task.to, slot.end);
        if (!work->leads) return;
        for (const scene::Action::Moment& moment : show.stage()[step.what].moments)
            step.moments.emplace_back(moment.name, moment.share < 0.5 ? slot.start : slot.end);
        return;
    }
    if (task.from >= task.to || slot.knots.empty()) return;
    const motionlib::Skill& skill = show.schedule.skill_of(task);
    const motionlib::Clock clock(slot.knots);
    for (const scene::Action::Moment& moment : show.stage()[step.what].moments) {
        if (moment.phase.value_or(0) >= skill.phases.size())
            continue;  // a kind may play its verb in another way
        const double time = clock.time_of(motionlib::natural_time_of(moment, skill));
        if (time <= slot.end + same_time) step.moments.emplace_back(moment.name, time);
    }
    step.passes = [clock, moment = skill.moment, length = slot.knots.back().natural](double share) {
        return clock.time_of(moment ? moment(share) : share * length);
    };
}

}  // namespace

bool Show::is_about(ActorId actor) const {
    if (stage()[actor].prop) return false;
    const Presence& presence = roster[actor].presence;
    return (presence.enters <= now() || (presence.enters < HUGE_VAL && !graph.lanes[actor].tasks.empty())) &&
           presence.leaves == HUGE_VAL;
}

scene::PropPose Show::prop_at(PropId prop, double time) const {
    const std::vector<Tracks::Change>& changes = tracks.props[prop];
    const auto next = std::ranges::upper_bound(changes, time, {},
                                               [](const Tracks::Change& each) { return each.from.first; });
    return next == changes.begin() ? stage()[prop].start : std::prev(next)->from.second(time);
}

Step Show::timed_step(StepId id) const {
    Step step = with_times(*this, id);
    for (const Task& task : graph.lanes[step.actor].tasks) {
        if (task.step == id) add_task(*this, task, step);
    }
    return step;
}

std::vector<Step> Show::timed_steps() const {
    Table<StepId, Step> all;
    std::vector<StepId> kept;
    for (const StepId id : graph.steps.ids()) {
        all.add(with_times(*this, id));
        if (!graph.steps[id].is_dropped) kept.push_back(id);
    }
    for (const TaskGraph::Lane& lane : graph.lanes) {
        for (const Task& task : lane.tasks) add_task(*this, task, all[task.step]);
    }
    // Steps that start together stay in the order of the cast, whatever the rounding of their times.
    std::ranges::stable_sort(kept, {}, [&](StepId id) {
        return std::pair(std::round(all[id].start * 1e4), all[id].actor.number());
    });
    std::vector<Step> steps;
    steps.reserve(kept.size());
    for (const StepId id : kept) steps.push_back(std::move(all[id]));
    return steps;
}

}  // namespace cueline::director
