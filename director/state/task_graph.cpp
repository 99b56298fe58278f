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

void TaskGraph::drop_checkpoints(const std::function<bool(StepId)>& is_over) {
    while (without_checkpoints_ < steps.size() && is_over(StepId(without_checkpoints_)))
        steps[StepId(without_checkpoints_++)].before.reset();
}

void TaskGraph::commit() {
    for (Lane& lane : lanes) lane.committed = lane.tasks.size();
    committed = {task_steps_.size(), steps.size(), orderings.size()};
}

}  // namespace cueline::director
