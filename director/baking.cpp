#include <algorithm>

#include "director/blackboard.h"
#include "motionlib/skills/business.h"

namespace cueline::director {
namespace {

constexpr double change_of_gaze = 0.35;  // seconds for which one look lasts into the next

/// A look is held until the next one, or the end of the next path.
double end_of_gaze(const Blackboard& board, std::span<const Task> tasks, const Task& look) {
    const std::vector<Step>& steps = board.performance.steps;
    double end = HUGE_VAL;
    const scene::Stroke* path = nullptr;
    double end_of_path = HUGE_VAL;
    for (const Task& task : tasks) {
        if (steps[task.step].action == "look" && task.start > look.start)
            end = std::min(end, task.start + change_of_gaze);
        const std::optional<std::size_t> motion = board.motion_of[task.step];
        if (!motion || !board.performance.tree.motions[*motion].travels || task.end <= look.start + 1e-6)
            continue;
        if (path == nullptr) path = board.stroke_of(task.step);
        if (path == board.stroke_of(task.step)) end_of_path = task.end;
    }
    return std::min(end, end_of_path);
}

/// A cue may have laid a gesture over a motion of the whole body, so that it is no longer made on its mark.
bool is_carried(std::span<const Task> tasks, const Task& gesture) {
    constexpr double margin = 0.05;  // seconds
    return std::ranges::any_of(tasks, [&](const Task& task) {
        return !task.is_gesture() && task.start < gesture.end - margin && task.end > gesture.start + margin;
    });
}

double end_of_holding(std::span<const Task> tasks, const Task& taking) {
    const auto leaving =
        std::ranges::find(&taking + 1, std::to_address(tasks.end()), taking.takes, &Task::leaves);
    return leaving == std::to_address(tasks.end()) ? HUGE_VAL : leaving->start + 0.4;
}

}  // namespace

Take bake(Blackboard& board) {
    std::vector<std::shared_ptr<const motionlib::Animation>> animations;
    double duration = 0;
    std::vector<PropTrack> props;
    for (const scene::StagedProp& prop : board.performance.stage.set.props) {
        props.push_back({{-HUGE_VAL, [pose = prop.start](double) { return pose; }}});
    }
    for (Player& player : board.players) {
        player.base->clear();
        const auto animation = std::make_shared<motionlib::Animation>(player.base);
        for (Task& task : player.tasks) {
            duration = std::max(duration, task.end);
            if (!task.skill.bake) continue;
            motionlib::Timing timing{motionlib::Clock(task.knots)};
            if (auto* work = std::get_if<GestureWork>(&task.work)) {
                if (!work->gesture.passing && is_carried(player.tasks, task)) {
                    work->gesture.passing = true;
                    task.skill = work->make(*player.body, work->gesture);
                }
                timing.held_until =
                    work->make == motionlib::look ? end_of_gaze(board, player.tasks, task) : task.end;
            }
            if (task.takes) carry(*animation, *task.takes, task.start, end_of_holding(player.tasks, task));
            task.skill.bake(timing, *animation);
            if (task.change) props[*task.prop].push_back(task.change(timing.clock, animation));
        }
        animations.push_back(animation);
    }
    for (PropTrack& track : props) std::ranges::stable_sort(track, {}, &PropTrack::value_type::first);
    return {std::move(animations), std::move(props), duration};
}

}  // namespace cueline::director
