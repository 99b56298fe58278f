#include "director/timing/retime.h"

#include <utility>

#include <fmt/format.h>

#include "director/timing/timetable.h"
#include "director/timing/travel_planning.h"
#include "scene/parallel.h"

namespace cueline::director {
namespace {

constexpr int most_retimings = 6;

/// Of all that one duration is for. What comes in the middle, such as opening a door, is part of it.
struct Length {
    const ActionCall* call = nullptr;
    double fixed = 0;  ///< seconds
    double flexible = 0;
    double quickest = 0;  ///< the least multiple of `flexible` that a body can do

    double wanted_pacing() const { return flexible > 0 ? (*call->manner.duration - fixed) / flexible : 1; }
    double pacing() const { return std::max(quickest, wanted_pacing()); }
};

/// In the order in which they are met.
std::vector<Length> natural_lengths(const TaskGraph& graph, const Schedule& schedule) {
    std::vector<Length> lengths;
    std::unordered_map<const void*, std::size_t> places;
    const auto has_duration = [&](const Task& task) {
        const ActionCall* call = graph.pace_of(task);
        return call != nullptr && call->manner.duration && !task.mirrors;
    };
    for (const TaskGraph::Lane& lane : graph.lanes) {
        if (std::ranges::none_of(lane.batch(), has_duration)) continue;
        const auto phases = phases_by_task(lane, schedule);
        const void* under_way = nullptr;
        double in_between = 0;
        for (std::size_t i = 0; i < phases.size(); ++i) {
            const Task& task = lane.batch()[i];
            if (!has_duration(task)) {
                if (task.rides()) continue;
                for (const motionlib::Phase& phase : phases[i]) in_between += phase.seconds;
                in_between += share_of_release * task.skill.release;
                continue;
            }
            const ActionCall& call = *graph.pace_of(task);
            const auto [place, is_new] = places.try_emplace(call.timed_with(), lengths.size());
            Length& length = is_new ? lengths.emplace_back(Length{&call}) : lengths[place->second];
            if (!task.rides()) {
                if (std::exchange(under_way, call.timed_with()) == call.timed_with())
                    length.fixed += in_between;
                in_between = 0;
            }
            for (const motionlib::Phase& phase : phases[i]) {
                const bool is_fixed = phase.wait == motionlib::Wait::never;
                (is_fixed ? length.fixed : length.flexible) += phase.seconds;
                if (!is_fixed)
                    length.quickest = std::max(length.quickest, quickest_of(task, phase, schedule));
            }
        }
    }
    return lengths;
}

/// A path with a duration is walked at the speed that comes near it, so that it starts and stops as a walk at
/// that speed would. The clock makes up the rest.
void aim_for_durations(const Setup& setup, const TaskGraph& graph, Schedule& schedule) {
    Pacing wanted;
    for (const Length& length : natural_lengths(graph, schedule))
        wanted[length.call->timed_with()] = std::max(length.wanted_pacing(), 0.05);
    if (wanted.empty()) return;
    for (const ActorId actor : graph.lanes.ids()) {
        bool changed = false;
        for (const Task& task : graph.lanes[actor].batch()) {
            const ActionCall* call = graph.pace_of(task);
            if (task.lap() == nullptr || call == nullptr || !wanted.contains(call->timed_with())) continue;
            const motionlib::Lap lap = lap_of(task, schedule);
            schedule.tasks[task.id].speed =
                std::clamp(lap.speed / wanted.at(call->timed_with()), 0.1, greatest_speed(lap));
            changed = true;
        }
        if (changed) plan_travel(setup, actor, graph.lanes[actor], schedule);
    }
}

void warn_of_missed_durations(const Setup& setup, const std::vector<Length>& lengths, Schedule& schedule) {
    for (const Length& length : lengths) {
        const double asked = *length.call->manner.duration;
        const double lasts = length.fixed + length.flexible * length.pacing();
        if (std::abs(lasts - asked) < 0.01) continue;
        schedule.diagnostics.push_back(
            problem_with(setup, *length.call, scene::Severity::warning, scene::Code::duration_missed,
                         fmt::format("cannot be done in {} s, and takes {:.2f} s{}", asked, lasts,
                                     lasts > asked ? ", the least that is possible" : "")));
    }
}

/// A stop that an earlier round has put in stays, as long as the same task comes next. Returns whether any
/// flow has changed.
bool join_flows(const TaskGraph::Lane& lane, Schedule& schedule) {
    bool has_changed = false;
    std::optional<TaskId> next;
    for (const Task& task : std::views::reverse(lane.batch())) {
        Slot& slot = schedule.tasks[task.id];
        const bool flows = task.flows && slot.stops_before != next;
        has_changed |= std::exchange(slot.flows, flows) != flows;
        if (!task.rides()) next = task.id;
    }
    return has_changed;
}

}  // namespace

Schedule retime(const Setup& setup, const Roster& roster, const TaskGraph& graph, Schedule schedule) {
    const bool is_new = schedule.tasks.size() < graph.next_task_id();
    schedule.tasks.resize(graph.next_task_id());
    schedule.steps.resize(graph.steps.size());
    schedule.diagnostics.clear();
    const auto plan_all_travel = [&](bool afresh) {
        std::vector<ActorId> changed;
        for (const ActorId actor : graph.lanes.ids()) {
            if (!graph.lanes[actor].batch().empty() && (join_flows(graph.lanes[actor], schedule) || afresh))
                changed.push_back(actor);
        }
        scene::in_parallel(changed.size(), [&](std::size_t i) {
            plan_travel(setup, changed[i], graph.lanes[changed[i]], schedule);
        });
    };
    plan_all_travel(is_new);
    if (is_new) aim_for_durations(setup, graph, schedule);
    for (int round = 1;; ++round) {
        const std::vector<Length> lengths = natural_lengths(graph, schedule);
        Pacing pacing;
        for (const Length& length : lengths) pacing[length.call->timed_with()] = length.pacing();
        Timetable timetable(setup, roster, graph, pacing, schedule);
        if (round == most_retimings || !timetable.stop_where_waiting()) {
            timetable.write();
            warn_of_missed_durations(setup, lengths, schedule);
            return schedule;
        }
        // A stop takes time of its own, so the paths around it are planned afresh.
        plan_all_travel(false);
    }
}

}  // namespace cueline::director
