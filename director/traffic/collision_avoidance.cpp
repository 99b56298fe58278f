#include "director/traffic/collision_avoidance.h"

#include <set>

#include <fmt/format.h>

#include "director/state/bans.h"
#include "director/traffic/swerve.h"

namespace cueline::director {
namespace {

constexpr int most_rounds = 16;
constexpr std::size_t most_detours = 2;  // round one who stays where they are

/// What is tried each time that the same two tasks clash. Where that cannot be done, the task starts later.
struct Tactic {
    enum class First : std::uint8_t { nothing, detour_if_head_on, detour, halt };
    First first = First::nothing;
    bool earlier_gives_way = false;
};
constexpr auto tactics = std::to_array<Tactic>({{Tactic::First::detour_if_head_on},
                                                {Tactic::First::detour_if_head_on},
                                                {Tactic::First::halt},
                                                {Tactic::First::nothing, true},
                                                {Tactic::First::nothing, true},
                                                {Tactic::First::detour}});

Vec3 heading_of(const Mover& mover, double time) {
    return scene::level(mover.at(time + 0.3).base.at - mover.at(time - 0.3).base.at).normalized();
}

}  // namespace

/// Replays the one track later and later against the other, until they no longer meet.
Ordering Traffic::hold_back(const Party& own, const Party& other) const {
    const Span& task = *own.timed;
    const auto meets = [&](double delay) {
        const double end = std::max(task.end + delay + 1, is_committed(other) ? other.timed->end : 0);
        for (double time = task.start; time < end; time += own.mover->interval) {
            if (own.mover->touches(std::clamp(time - delay, task.start, task.end), *other.mover, time))
                return true;
        }
        return false;
    };
    const double stride = std::max(0.3, (other.timed->end - task.start) / 60);
    double delay = stride;
    while (task.start + delay < other.timed->end && meets(delay)) delay += stride;
    return {Ordering::Kind::soft_start_to_start, other.timed->task->id, own.timed->task->id,
            task.start + delay + 0.3 - other.timed->start};
}

std::optional<Constraint> Traffic::detour(const Party& own, const Mover& other, double time) const {
    const Task& task = *own.timed->task;
    if (!own.mover->actor || is_committed(own) || task.lap() == nullptr) return std::nullopt;
    const scene::Curve& way = task.lap()->lap.curve;
    Vec3 place = other.at(time + 0.15).base.at;
    place.y() = way.at(way.nearest(place).share).y();
    const double share = way.nearest(place).share;
    if (std::min(share, 1 - share) * way.length() < 0.5) return std::nullopt;
    for (const double side : {1, -1}) {
        const scene::Curve round = swerved(way, share, place, 1.4 * (own.mover->radius + other.radius),
                                           side * side_of(way, share, place));
        if (ground_for(show_, *own.mover->actor, Doors::as_they_are).is_clear(round))
            return Detour{*own.mover->actor, task.id, round};
    }
    return std::nullopt;
}

/// A place to stop short of the clash, for a lap whose start is tied by a cue.
std::optional<Constraint> Traffic::halt(const Party& own, const Party& other, double time) const {
    const Task& task = *own.timed->task;
    if (!own.mover->actor || task.lap() == nullptr) return std::nullopt;
    const scene::Curve& way = task.lap()->lap.curve;
    const double share = way.nearest(own.mover->at(time).base.at).share - 0.9 / way.length();
    if (share * way.length() < 0.3) return std::nullopt;
    return Halt{*own.mover->actor,
                task.id,
                share,
                show_.schedule[task].flows,
                other.timed->task->id,
                time + 0.6 - other.timed->start};
}

std::optional<Constraint> Traffic::resolve(const Clash& clash) {
    // The task of each that has to do with it: the one under way, or else the one that brought it here, or
    // the one that will take it away if that was staged in the belief that it had.
    const double time = clash.time;
    Party a{&clash.a, clash.a.around(time)[0]};
    Party b{&clash.b, clash.b.around(time)[0]};
    const auto is_moving = [&](const Party& party) {
        return party.timed != nullptr && time <= party.timed->end;
    };
    const bool both_move = is_moving(a) && is_moving(b);
    if (!is_moving(a)) std::swap(a, b);
    if (a.timed == nullptr || (is_committed(a) && (b.timed == nullptr || is_committed(b))))
        return std::nullopt;
    const bool a_is_later = b.timed == nullptr || a.timed->task->rank > b.timed->task->rank;
    if (!both_move && a_is_later) {
        const auto leaving = std::ranges::find_if(b.mover->tasks, [&](const Span& task) {
            return task.end > time && !a.mover->touches(time, *b.mover, task.end);
        });
        if (leaving == b.mover->tasks.end())
            return attempts_[{a.timed->task->rank, -1}]++ < most_detours ? detour(a, *b.mover, time)
                                                                         : std::nullopt;
        b.timed = &*leaving;
    }

    const std::size_t attempt =
        attempts_[std::minmax({a.timed->task->rank.number(), b.timed->task->rank.number()})]++;
    if (attempt >= tactics.size()) return std::nullopt;
    const Tactic& tactic = tactics[attempt];
    const bool head_on = both_move && heading_of(*a.mover, time).dot(heading_of(*b.mover, time)) < -0.6;
    const bool a_gives_way = is_committed(b) || (a_is_later != tactic.earlier_gives_way && !is_committed(a));
    if (!a_gives_way) std::swap(a, b);

    std::optional<Constraint> constraint;
    if (tactic.first == Tactic::First::detour ||
        (tactic.first == Tactic::First::detour_if_head_on && head_on))
        constraint = detour(a, *b.mover, time);
    if (tactic.first == Tactic::First::halt) constraint = halt(a, b, time);
    return constraint ? constraint : hold_back(a, b);
}

Advice Traffic::inspect() {
    const auto moves = [](const TaskGraph::Lane& lane) {
        return !std::ranges::all_of(lane.batch(), &Task::is_gesture);
    };
    if (show_.graph.lanes.size() < 2 || std::ranges::none_of(show_.graph.lanes, moves)) return {};
    const std::vector<Mover> movers = tracer_.movers();
    const std::vector<Clash> clashes = find_clashes(movers, show_.now());
    std::vector<const Clash*> in_order;
    for (const Clash& clash : clashes) in_order.push_back(&clash);
    std::ranges::stable_sort(in_order, {}, &Clash::time);

    // Holding one back changes all that follows for them, so each has one clash resolved a round, the
    // earliest.
    Advice advice;
    std::set<const Mover*> changed;
    for (const Clash* clash : ++rounds_ < most_rounds ? in_order : std::vector<const Clash*>()) {
        if (changed.contains(&clash->a) || changed.contains(&clash->b)) continue;
        if (std::optional<Constraint> constraint = resolve(*clash)) {
            advice.constraints.push_back(*std::move(constraint));
            changed.insert({&clash->a, &clash->b});
        }
    }
    if (!advice.constraints.empty()) return advice;
    rounds_ = 0;
    for (const Clash* clash : in_order) {
        advice.diagnostics.push_back(scene::warning(
            scene::Code::actors_collide, {clash->a.id, clash->b.id},
            fmt::format("\"{}\" and \"{}\" run into each other at {:.1f} s, and neither can give way",
                        clash->a.id, clash->b.id, clash->time)));
    }
    return advice;
}

}  // namespace cueline::director
