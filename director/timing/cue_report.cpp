#include "director/timing/cue_report.h"

#include <fmt/format.h>

namespace cueline::director {
namespace {

bool is_reached(const Show& show, const grammar::Cue& cue, int end) {
    if (cue.is_on_the_clock[end]) return true;
    if (cue.directions[end]) {
        return std::ranges::any_of(show.graph.steps_for(*cue.directions[end]), [&](StepId id) {
            const Step& step = show.graph.steps[id].step;
            return !cue.moments[end] ||
                   (!step.is_inserted() && show.stage()[step.what].moment(*cue.moments[end]) != nullptr);
        });
    }
    const std::optional<StepId> last = show.graph.step_of_motion[cue.ends[end].motion];
    if (!last) return false;
    const ActionCall& call = show.graph.call_of(*last);
    if (show.graph.steps[*last].is_dropped) return cue.ends[end].share < call.done;

    // An exit may have cut a path short.
    const Step& step = show.graph.steps[*last].step;
    const double leaves = show.roster[step.actor].presence.leaves;
    return show.schedule[*last].end <= leaves + same_time || cue.ends[end].share == 0 ||
           std::ranges::any_of(show.graph.lanes[step.actor].tasks, [&](const Task& task) {
               return task.step == *last && task.to >= cue.ends[end].share - 1e-3 &&
                      show.schedule[task].end <= leaves + same_time;
           });
}

}  // namespace

std::vector<CueTimes> final_cues(const Show& show, Log& log) {
    std::vector<CueTimes> all;
    for (const grammar::Cue& cue : show.setup.tree.cues) {
        const std::optional<CueTimes>& tied = show.schedule.cues[all.size()];
        CueTimes& times = all.emplace_back(tied.value_or(CueTimes()));
        const int lost = !is_reached(show, cue, 0) ? 0 : !is_reached(show, cue, 1) ? 1 : -1;
        if (tied && lost < 0) continue;
        times.dropped = true;
        const scene::Scene& scene = show.setup.scene;
        const int end = lost >= 0 ? lost : cue.moments[0] && cue.directions[0] ? 0 : 1;
        const std::string& id = scene.strokes[cue.stroke].id;
        const std::string& other = cue.directions[end] ? scene.directions[*cue.directions[end]].id
                                                       : scene.strokes[cue.joins[end].stroke].id;
        log.add(
            scene::warning(scene::Code::cue_missed, {id, other},
                           fmt::format("cue \"{}\" is dropped: \"{}\" never comes to {}", id, other,
                                       cue.moments[end] ? fmt::format("a moment \"{}\"", *cue.moments[end])
                                                        : "the place that it joins")));
    }
    return all;
}

}  // namespace cueline::director
