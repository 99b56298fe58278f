#include <algorithm>
#include <utility>

#include "director/blackboard.h"
#include "motionlib/skills/business.h"
#include "scene/parallel.h"

namespace cueline::director {
namespace {

constexpr double change_of_gaze = 0.35;  // seconds for which one look lasts into the next

/// A look is held until the next one, or the end of the next path. One that was not drawn ends when the body
/// next moves.
double end_of_gaze(const Blackboard& board, std::span<const Task> tasks, const Task& look) {
    const std::vector<Step>& steps = board.performance.steps;
    double end = HUGE_VAL;
    const scene::Stroke* path = nullptr;
    double end_of_path = HUGE_VAL;
    const bool was_told = board.improvisation(board.records[look.step].serves) != nullptr;
    for (const Task& task : tasks) {
        if (steps[task.step].action == "look" && task.start > look.start)
            end = std::min(end, task.start + change_of_gaze);
        if (was_told && !task.is_gesture() && task.start > look.start) end = std::min(end, task.start);
        const StepRecord& record = board.records[task.step];
        if (record.is_inserted || !board.motion(record.serves).travels || task.end <= look.start + 1e-6)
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

void bake_tasks(Blackboard& board, Player& player, std::span<Task> tasks) {
    player.animation = std::make_shared<motionlib::Animation>(player.base);
    for (Task& task : tasks) {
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
        if (task.takes) carry(*player.animation, *task.takes, task.start, end_of_holding(player.tasks, task));
        task.skill.bake(timing, *player.animation);
        if (task.change)
            board.changes[*task.prop].push_back({task.id, task.change(timing.clock, player.animation)});
    }
}

/// Of all that retiming and the sweep can change.
scene::Fingerprint fingerprint_of(std::span<const Task> tasks) {
    scene::Recipe recipe("tasks");
    for (const Task& task : tasks) {
        recipe.add(task.id, task.start, task.end, task.knots, task.flows);
        if (const auto* work = std::get_if<LapWork>(&task.work)) recipe.add(work->lap);
    }
    return recipe.fingerprint();
}

void sort_changes(Blackboard& board) {
    const auto time_of = [](const Blackboard::Change& each) { return each.from.first; };
    for (auto& changes : board.changes) {
        if (!std::ranges::is_sorted(changes, {}, time_of)) std::ranges::stable_sort(changes, {}, time_of);
    }
}

}  // namespace

void bake(Blackboard& board) {
    // A round of the sweep leaves most actors as they were.
    std::vector<Player*> changed;
    std::vector<bool> is_stale(board.task_count, true);
    std::fill_n(is_stale.begin(), board.settled.tasks.size(), false);
    for (Player& player : board.players) {
        if (player.animation && player.unsettled().empty()) continue;
        const scene::Fingerprint now = fingerprint_of(player.unsettled());
        if (std::exchange(player.baked, now) != now) {
            changed.push_back(&player);
        } else {
            for (const Task& task : player.unsettled()) is_stale[task.id] = false;
        }
    }
    for (auto& changes : board.changes)
        std::erase_if(changes, [&](const Blackboard::Change& each) { return is_stale[each.task]; });
    const auto bake_player = [&](std::size_t i) {
        changed[i]->base->rewind(changed[i]->settled_base);
        bake_tasks(board, *changed[i], changed[i]->unsettled());
    };
    // Props are all that actors share in this.
    if (board.changes.empty()) {
        scene::in_parallel(changed.size(), bake_player);
    } else {
        for (std::size_t i = 0; i < changed.size(); ++i) bake_player(i);
    }
    sort_changes(board);
}

Take final_take(Blackboard& board, double least_duration) {
    if (board.is_live) {
        for (auto& changes : board.changes) changes.clear();
        for (Player& player : board.players) {
            player.base->rewind(0);
            bake_tasks(board, player, player.tasks);
        }
        sort_changes(board);
    }
    std::vector<std::shared_ptr<const motionlib::Animation>> animations;
    std::vector<Presence> presences;
    double duration = least_duration;
    for (const Player& player : board.players) {
        animations.push_back(player.animation);
        presences.push_back(player.presence);
        duration = std::max(duration, player.free_at());
    }
    std::vector<PropTrack> props;
    for (const scene::StagedProp& prop : board.world.set().props) {
        const auto& changes = board.changes[props.size()];
        props.push_back({{-HUGE_VAL, [pose = prop.start](double) { return pose; }}});
        for (const Blackboard::Change& change : changes) props.back().push_back(change.from);
    }
    return {std::move(animations), std::move(presences), std::move(props), duration};
}

}  // namespace cueline::director
