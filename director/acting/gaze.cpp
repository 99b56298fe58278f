#include "director/acting/gaze.h"

#include "director/state/personal_space.h"

namespace cueline::director {

double end_of_gaze(const TaskGraph& graph, const Schedule& schedule, const Task& look) {
    constexpr double change_of_gaze = 0.35;  // seconds for which one look lasts into the next
    const double start = schedule[look].start;
    const bool was_drawn = graph.call_of(look.step).drawn != nullptr;
    double end = HUGE_VAL;
    const Origin* path = nullptr;
    double end_of_path = HUGE_VAL;
    // All that comes before the start of a batch is over by then.
    const std::vector<Task>& tasks = graph.lanes[graph.step_of(look).actor].tasks;
    const Task* first = &look;
    while (first != tasks.data() && !(first->opens_a_batch && schedule[*first].start <= start)) --first;
    for (const Task& task : std::span(first, std::to_address(tasks.end()))) {
        const Slot& slot = schedule[task];
        if (task.opens_a_batch && slot.start > end) break;
        if (task.is_gesture() && task.gesture()->is_gaze && slot.start > start)
            end = std::min(end, slot.start + change_of_gaze);
        if (!was_drawn && !task.is_gesture() && slot.start > start) end = std::min(end, slot.start);
        if (!was_drawn && !graph.step_of(task).text.empty() && slot.start > start)
            end = std::min(end, slot.end);
        const bool travels =
            task.lap() != nullptr || std::holds_alternative<motionlib::Jump>(task.work) ||
            (graph.call_of(task.step).drawn != nullptr && graph.call_of(task.step).drawn->travels);
        if (graph.step_of(task).is_inserted() || !travels || slot.end <= start + same_time) continue;
        const Origin& origin = graph.call_of(task.step).origin;
        if (path == nullptr) path = &origin;
        if (path == &origin || (origin.kind == Origin::Kind::stroke && origin.id == path->id))
            end_of_path = slot.end;
    }
    return std::min(end, end_of_path);
}

double end_of_pose(const TaskGraph& graph, const Schedule& schedule, const Task& pose) {
    const Step& step = graph.step_of(pose);
    const std::vector<Task>& tasks = graph.lanes[step.actor].tasks;
    for (const Task& task : std::span(&pose + 1, std::to_address(tasks.end()))) {
        const GestureWork* work = task.gesture();
        const bool needs_its_limbs =
            work == nullptr || (!work->is_idle && (graph.step_of(task).limbs & step.limbs).any());
        if (needs_its_limbs && schedule[task].start > schedule[pose].start) return schedule[task].start;
    }
    return HUGE_VAL;
}

}  // namespace cueline::director
