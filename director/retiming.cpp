#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "director/timetable.h"

namespace cueline::director {
namespace {

constexpr int most_retimings = 6;
constexpr double quickest = 0.05;  // of a phase's natural length

struct Length {
    double fixed = 0;  ///< seconds
    double flexible = 0;
};

/// Of the strokes that have a `duration`. What comes in the middle of one, such as opening a door, is part of
/// it.
std::unordered_map<const scene::Stroke*, Length> natural_lengths(const Blackboard& board) {
    std::unordered_map<const scene::Stroke*, Length> lengths;
    const auto has_duration = [&](const Task& task) {
        const scene::Stroke* stroke = board.stroke_of(task.step);
        return stroke != nullptr && stroke->duration;
    };
    for (const Player& player : board.players) {
        if (std::ranges::none_of(player.unsettled(), has_duration)) continue;
        const auto phases = phases_by_task(player);
        const scene::Stroke* under_way = nullptr;
        double in_between = 0;
        for (std::size_t i = 0; i < phases.size(); ++i) {
            const Task& task = player.unsettled()[i];
            const scene::Stroke* stroke = board.stroke_of(task.step);
            if (!has_duration(task)) {
                if (task.rides) continue;
                for (const motionlib::Phase& phase : phases[i]) in_between += phase.seconds;
                in_between += share_of_release * task.skill.release;
                continue;
            }
            if (!task.rides) {
                if (std::exchange(under_way, stroke) == stroke) lengths[stroke].fixed += in_between;
                in_between = 0;
            }
            for (const motionlib::Phase& phase : phases[i]) {
                (phase.wait == motionlib::Wait::never ? lengths[stroke].fixed : lengths[stroke].flexible) +=
                    phase.seconds;
            }
        }
    }
    return lengths;
}

Pacing pacing_of(const Blackboard& board) {
    Pacing pacing;
    for (const auto& [stroke, length] : natural_lengths(board)) {
        pacing[stroke] = length.flexible > 0
                             ? std::max(quickest, (*stroke->duration - length.fixed) / length.flexible)
                             : 1;
    }
    return pacing;
}

/// A path with a `duration` is walked at the speed that comes near it, so that it starts and stops as a
/// walk at that speed would. The clock makes up the rest.
void aim_for_durations(Blackboard& board) {
    const Pacing pacing = pacing_of(board);
    for (Player& player : board.players) {
        bool changed = false;
        for (Task& task : player.unsettled()) {
            auto* work = std::get_if<LapWork>(&task.work);
            const auto slowing = pacing.find(board.stroke_of(task.step));
            if (work == nullptr || slowing == pacing.end()) continue;
            work->lap.speed = std::clamp(work->lap.speed / slowing->second, 0.1, 5.0);
            changed = true;
        }
        if (changed) plan_travel(player, board.world);
    }
}

void warn_of_missed_durations(Blackboard& board, const Pacing& pacing) {
    auto lengths = natural_lengths(board);
    for (std::size_t step = board.settled.steps; step < board.records.size(); ++step) {
        const auto entry = lengths.extract(board.stroke_of(step));
        if (!entry) continue;
        const scene::Stroke& stroke = *entry.key();
        const double lasts = entry.mapped().fixed + entry.mapped().flexible * pacing.at(&stroke);
        if (std::abs(lasts - *stroke.duration) < 0.01) continue;
        board.performance.diagnostics.push_back(
            {.about = {stroke.id},
             .message = fmt::format(
                 "{} \"{}\" cannot be done in {} s, and takes {:.2f} s",
                 board.improvisation(board.records[step].serves) != nullptr ? "direction" : "stroke",
                 stroke.id, *stroke.duration, lasts)});
    }
}

}  // namespace

void retime(Blackboard& board) {
    for (Player& player : board.players) plan_travel(player, board.world);
    aim_for_durations(board);
    for (int round = 1;; ++round) {
        const Pacing pacing = pacing_of(board);
        Timetable timetable(board, pacing);
        if (round == most_retimings || !timetable.stop_where_waiting()) {
            timetable.write();
            return warn_of_missed_durations(board, pacing);
        }
        // A stop takes time of its own, so the paths around it are planned afresh.
        for (Player& player : board.players) plan_travel(player, board.world);
    }
}

}  // namespace cueline::director
