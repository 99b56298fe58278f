#include "director/state/task_graph.h"

#include <algorithm>

namespace cueline::director {

TaskGraph::TaskGraph(const Setup& setup)
    : lanes(setup.actors.size()),
      step_of_motion(setup.tree.motions.size()),
      cued_shares(setup.tree.motions.size()) {
    for (const grammar::Cue& cue : setup.tree.cues) {
        for (int end = 0; end < 2; ++end) {
            if (cue.is_on_ink(end) && !cue.moments[end])
                cued_shares[cue.ends[end].motion].push_back(cue.ends[end].share);
        }
    }
    for (std::vector<double>& shares : cued_shares) std::ranges::sort(shares);
}

CallId TaskGraph::add_call(ActionCall call) {
    calls_.push_back(std::move(call));
    return CallId(calls_.size() - 1);
}

std::vector<StepId> TaskGraph::steps_for(std::size_t direction) const {
    std::vector<StepId> found;
    for (const StepId step : steps.ids()) {
        if (call_of(step).origin.direction == direction && !steps[step].is_dropped) found.push_back(step);
    }
    return found;
}

void TaskGraph::split(const Halt& halt) {
    std::vector<Task>& tasks = lanes[halt.actor].tasks;
    const auto first = std::ranges::find(tasks, halt.lap, &Task::id);
    Task second = *first;
    auto& before = std::get<LapWork>(first->work);
    auto& after = std::get<LapWork>(second.work);
    const scene::Curve way = before.lap.curve;
    before.lap.curve = way.slice(0, halt.share);
    before.end_facing = scene::yaw_of(way.direction(halt.share, 0.2)) + before.lap.stance;
    after.lap.curve = way.slice(halt.share, 1);
    after.start = {way.at(halt.share), before.end_facing};
    first->to = second.from = std::lerp(first->from, first->to, halt.share);
    first->flows = true;
    second.flows = halt.flows_on;
    second.id = new_task_id(second.step);
    orderings.push_back({Ordering::Kind::soft_start_to_start, halt.behind, second.id, halt.seconds});
    tasks.insert(first + 1, std::move(second));
}

void TaskGraph::apply(std::span<const Constraint> constraints) {
    for (const Constraint& constraint : constraints) {
        if (const auto* ordering = std::get_if<Ordering>(&constraint)) orderings.push_back(*ordering);
        if (const auto* halt = std::get_if<Halt>(&constraint)) split(*halt);
        if (const auto* detour = std::get_if<Detour>(&constraint))
            std::get<LapWork>(std::ranges::find(lanes[detour->actor].tasks, detour->lap, &Task::id)->work)
                .lap.curve = detour->way;
    }
}

void TaskGraph::commit() {
    for (Lane& lane : lanes) lane.committed = lane.tasks.size();
    committed = {task_steps_.size(), steps.size(), orderings.size()};
}

}  // namespace cueline::director
