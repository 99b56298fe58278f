#include "director/sweep.h"

#include <map>
#include <numeric>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "director/acting/bans.h"
#include "director/performer.h"
#include "grammar/spatial_index.h"
#include "motionlib/rig.h"
#include "scene/parallel.h"

namespace cueline::director {
namespace {

constexpr double tick = 0.1;            // seconds between looks
constexpr double trunk_radius = 0.215;  // metres, at the standard height
constexpr int most_rounds = 16;
constexpr double most_looks = 2e6;

/// The line under it.
scene::Block trunk_of(const Player& player, double time) {
    const motionlib::Controls pose = player.base->arriving(time);
    const Vec3 chest = chest_frame(*player.body, pose) * player.body->offset(motionlib::joint::neck);
    const Vec3 along = chest - pose.pelvis;
    const Vec3 middle = (chest + pose.pelvis - std::abs(along.y()) * Vec3::UnitY()) / 2;
    return {{middle, scene::yaw_of(along)}, {0, std::abs(along.y()), scene::level(along).norm()}};
}

scene::Block load_of(const scene::StagedProp& staged, const scene::PropPose& pose) {
    std::vector<scene::Block> leaves;
    if (staged.kind->is("opening")) staged.add_solids(pose, true, leaves);
    scene::Block shape = leaves.empty() ? staged.bounds(pose) : leaves.front();
    shape.size.y() += 1;  // legs meet it too
    return shape;
}

/// Makes it longer, until it covers `end`.
void extend_trace(const Blackboard& board, std::size_t prop, double interval, double end,
                  std::vector<scene::Block>& trace) {
    for (std::optional<scene::PropPose> last; double(trace.size()) * interval <= end;) {
        scene::PropPose pose = board.prop_at(prop, double(trace.size()) * interval);
        const bool rests = last && last->swing == pose.swing && last->mark.at == pose.mark.at &&
                           last->mark.facing == pose.mark.facing;
        trace.push_back(rests ? trace.back() : load_of(board.world.set().props[prop], pose));
        last = std::move(pose);
    }
}

void extend_trace(const Player& player, double interval, double end, std::vector<scene::Block>& trace) {
    const auto extended = [&]() -> std::vector<scene::Block>& {
        while (double(trace.size()) * interval <= end)
            trace.push_back(trunk_of(player, double(trace.size()) * interval));
        return trace;
    };
    if (const auto motion = trace.empty() ? player.base->fingerprint() : std::nullopt)
        trace = *remembered(scene::Recipe("trace", *motion, interval, end), [&] { return extended(); });
    extended();
}

}  // namespace

/// An actor, or a prop that is pushed or swung.
struct Sweep::Mover {
    std::optional<std::size_t> actor;
    std::optional<std::size_t> prop;
    std::string id;
    double radius = 0;
    double interval = tick;
    std::vector<const Task*> tasks;        ///< that move it, in order
    std::span<const scene::Block> shapes;  ///< at each look
    Presence presence;
    double longest_step = 0;       ///< metres between two looks, in this batch
    double changes_at = HUGE_VAL;  ///< when its first task of this batch starts

    const scene::Block& at(double time) const {
        return shapes[std::size_t(std::clamp(time / interval + 0.5, 0.0, double(shapes.size() - 1)))];
    }

    /// How far from its middle it can touch anything; an actor, even lying down.
    double reach() const { return actor ? 3 * radius : radius + scene::level(shapes[0].size).norm(); }

    /// The task that last started, and the next.
    std::array<const Task*, 2> around(double time) const {
        const auto next = std::ranges::upper_bound(tasks, time, {}, &Task::start);
        return {next == tasks.begin() ? nullptr : *std::prev(next), next == tasks.end() ? nullptr : *next};
    }

    /// This is an actor, whose shape is the line under the trunk.
    bool touches(double time, const Mover& other, double other_time) const {
        if (!presence.at(time) || !other.presence.at(other_time)) return false;
        const scene::Block& own = at(time);
        const scene::Block& theirs = other.at(other_time);
        const double reach = radius + other.radius + (own.size.z() + theirs.size.x() + theirs.size.z()) / 2;
        if (scene::level(own.base.at - theirs.base.at).squaredNorm() > reach * reach) return false;
        if (own.base.at.y() > theirs.top() + radius || theirs.base.at.y() > own.top() + radius) return false;
        return std::ranges::any_of(std::array{-0.5, 0.5}, [&](double end) {
            return theirs.offset_on_plan(own.base.to_world({0, 0, end * own.size.z()})).norm() <
                   radius + other.radius;
        });
    }
};

struct Sweep::Clash {
    const Mover& a;
    const Mover& b;
    double time;
};

void Sweep::forget(std::size_t actor, double time) {
    std::vector<scene::Block>& trace = traces_[actor];
    if (!trace.empty()) trace.resize(std::min(trace.size(), std::size_t(time / interval_)));
}

std::vector<Sweep::Mover> Sweep::trace_movers() {
    std::vector<Mover> movers;
    std::map<std::size_t, Mover> loads;
    double duration = board_.scene.duration.value_or(0);
    for (std::size_t actor = 0; actor < board_.players.size(); ++actor) {
        const Player& player = board_.players[actor];
        Mover& mover = movers.emplace_back(Mover{.actor = actor,
                                                 .id = board_.performance.stage.cast[actor].id,
                                                 .radius = trunk_radius * player.body->stature,
                                                 .presence = player.presence});
        // One who has yet to enter in a role will not stay at the entrance, and gives way when the time
        // comes.
        if (board_.scene.actors[actor].role && player.tasks.empty() && player.presence.enters > board_.now)
            mover.presence.enters = HUGE_VAL;
        for (const Task& task : player.tasks) {
            if (!task.is_gesture()) mover.tasks.push_back(&task);
            duration = std::max(duration, task.end);
            if (!task.change || task.end < board_.now) continue;
            const scene::Kind& kind = *board_.performance.stage.set.props[*task.prop].kind;
            if (kind.is("pushable") || kind.is("opening")) loads[*task.prop].tasks.push_back(&task);
        }
    }
    if (interval_ == 0) interval_ = std::max(tick, duration * double(board_.players.size()) / most_looks);
    for (auto& [prop, load] : loads) {
        const scene::StagedProp& staged = board_.performance.stage.set.props[prop];
        std::ranges::sort(load.tasks, {}, &Task::start);
        movers.push_back(
            {{}, prop, staged.id, staged.kind->is("opening") ? -0.02 : 0.05, interval_, load.tasks});
    }
    scene::in_parallel(movers.size(), [&](std::size_t i) {
        Mover& mover = movers[i];
        const std::size_t number = mover.actor ? *mover.actor : board_.players.size() + *mover.prop;
        const auto first =
            std::ranges::find_if(mover.tasks, [&](const Task* task) { return !is_settled(*task); });
        if (first != mover.tasks.end()) mover.changes_at = (*first)->start;
        if (first != mover.tasks.end() || mover.prop) forget(number, board_.now);
        std::vector<scene::Block>& trace = traces_[number];
        const double end = mover.tasks.empty() ? 0 : mover.tasks.back()->end + 2 * interval_;
        if (mover.actor) extend_trace(board_.players[*mover.actor], interval_, end, trace);
        if (mover.prop) extend_trace(board_, *mover.prop, interval_, end, trace);
        mover.interval = interval_;
        mover.shapes = trace;
        for (auto look = std::size_t(board_.now / interval_) + 1; look < trace.size(); ++look)
            mover.longest_step =
                std::max(mover.longest_step, (trace[look].base.at - trace[look - 1].base.at).norm());
    });
    return movers;
}

void Sweep::hold_back(const Mover& mover, const Task& task, const Mover& other, const Task& for_task) {
    // Replay the one track later and later against the other, until they no longer meet.
    const auto meets = [&](double delay) {
        for (double time = task.start;
             time < std::max(task.end + delay + 1, is_settled(for_task) ? for_task.end : 0);
             time += mover.interval) {
            const double own = std::clamp(time - delay, task.start, task.end);
            if (mover.actor ? mover.touches(own, other, time) : other.touches(time, mover, own)) return true;
        }
        return false;
    };
    const double stride = std::max(0.3, (for_task.end - task.start) / 60);
    double delay = stride;
    while (task.start + delay < for_task.end && meets(delay)) delay += stride;
    board_.orderings.push_back(
        {Ordering::Kind::headway, for_task.id, task.id, task.start + delay + 0.3 - for_task.start});
}

bool Sweep::detour(const Clash& clash, const Mover& mover, const Task& task, const Mover& other) {
    if (!mover.actor || is_settled(task) || !std::holds_alternative<LapWork>(task.work)) return false;
    scene::Curve& way =
        std::get<LapWork>(std::ranges::find(board_.players[*mover.actor].tasks, task.id, &Task::id)->work)
            .lap.curve;
    Vec3 place = other.at(clash.time + 0.15).base.at;
    place.y() = way.at(way.nearest(place).share).y();
    const double share = way.nearest(place).share;
    if (std::min(share, 1 - share) * way.length() < 0.5) return false;
    for (const double side : {1, -1}) {
        const scene::Curve round = swerved(way, share, place, 1.4 * (mover.radius + other.radius),
                                           side * side_of(way, share, place));
        if (!ground_for(board_, *mover.actor, World::Doors::as_they_are).is_clear(round)) continue;
        way = round;
        return true;
    }
    return false;
}

/// Gives a lap a place to stop short of the clash, for when its start is tied by a cue.
bool Sweep::split(const Clash& clash, const Mover& mover, const Task& task, const Task& for_task) {
    const auto* work = std::get_if<LapWork>(&task.work);
    if (!mover.actor || work == nullptr) return false;
    const scene::Curve way = work->lap.curve;
    const double share = way.nearest(mover.at(clash.time).base.at).share - 0.9 / way.length();
    if (share * way.length() < 0.3) return false;
    const std::size_t id = board_.task_count++;
    board_.orderings.push_back({Ordering::Kind::headway, for_task.id, id, clash.time + 0.6 - for_task.start});
    insertions_.emplace_back(
        [&tasks = board_.players[*mover.actor].tasks, first_id = task.id, id, way, share] {
            const auto first = std::ranges::find(tasks, first_id, &Task::id);
            Task second = *first;
            auto& before = std::get<LapWork>(first->work);
            auto& after = std::get<LapWork>(second.work);
            before.lap.curve = way.slice(0, share);
            before.end_facing = scene::yaw_of(way.direction(share, 0.2)) + before.lap.stance;
            after.lap.curve = way.slice(share, 1);
            after.start = {way.at(share), before.end_facing};
            first->to = second.from = std::lerp(first->from, first->to, share);
            first->flows = true;
            second.id = id;
            tasks.insert(first + 1, std::move(second));
        });
    return true;
}

bool Sweep::settle(const Clash& clash) {
    // The task of each that has to do with it: the one under way, or else the one that brought it here, or
    // the one that will take it away if that was rehearsed in the belief that it had.
    std::array movers{&clash.a, &clash.b};
    std::array<const Task*, 2> tasks{clash.a.around(clash.time)[0], clash.b.around(clash.time)[0]};
    const auto is_moving = [&](int i) { return tasks[i] != nullptr && clash.time <= tasks[i]->end; };
    const bool both_move = is_moving(0) && is_moving(1);
    if (!is_moving(0)) {
        std::swap(movers[0], movers[1]);
        std::swap(tasks[0], tasks[1]);
    }
    if (tasks[0] == nullptr) return false;
    if (is_settled(*tasks[0]) && (tasks[1] == nullptr || is_settled(*tasks[1]))) return false;
    bool first_waits = tasks[1] == nullptr || tasks[0]->turn > tasks[1]->turn;
    if (!both_move && first_waits) {
        const auto gets_clear = [&](const Task* task) {
            return task->end > clash.time &&
                   !(movers[0]->actor ? movers[0]->touches(clash.time, *movers[1], task->end)
                                      : movers[1]->touches(task->end, *movers[0], clash.time));
        };
        const auto leaving = std::ranges::find_if(movers[1]->tasks, gets_clear);
        if (leaving == movers[1]->tasks.end())
            return ++attempts_[{tasks[0]->turn, -1}] < 3 && detour(clash, *movers[0], *tasks[0], *movers[1]);
        tasks[1] = *leaving;
    }
    const int attempt = attempts_[std::minmax(tasks[0]->turn, tasks[1]->turn)]++;
    const auto heading = [&](int i) {
        return scene::level(movers[i]->at(clash.time + 0.3).base.at - movers[i]->at(clash.time - 0.3).base.at)
            .normalized()
            .eval();
    };
    const bool head_on = both_move && heading(0).dot(heading(1)) < -0.6;
    if (attempt == 3 || attempt == 4) first_waits = !first_waits;
    const int own = is_settled(*tasks[1]) || (first_waits && !is_settled(*tasks[0])) ? 0 : 1;
    const int other = 1 - own;

    if (attempt > 5) return false;
    if (((head_on && attempt < 2) || attempt == 5) &&
        detour(clash, *movers[own], *tasks[own], *movers[other]))
        return true;
    if (attempt == 2 && split(clash, *movers[own], *tasks[own], *tasks[other])) return true;
    hold_back(*movers[own], *tasks[own], *movers[other], *tasks[other]);
    return true;
}

std::vector<Sweep::Clash> Sweep::find_clashes(const std::vector<Mover>& movers) const {
    const auto are_together = [](const Mover& a, const Mover& b, double time) {
        const auto [own, next] = a.around(time);
        const Task* theirs = b.around(time)[0];
        if (b.prop) return (own && own->prop == b.prop) || (next && next->prop == b.prop);
        return own && theirs ? own->turn == theirs->turn : own == theirs;
    };
    const bool is_a_crowd = movers.size() > 40;
    const auto those_after = [&](std::size_t number) {
        std::vector<std::size_t> numbers(movers.size() - number - 1);
        std::iota(numbers.begin(), numbers.end(), number + 1);
        return numbers;
    };
    grammar::SpatialIndex index;
    std::vector<Clash> clashes;
    for (std::size_t number = movers.size(); number-- > 0;) {
        const Mover& a = movers[number];
        std::vector<Vec3> places;
        for (auto look = std::min(std::size_t(board_.now / interval_), a.shapes.size() - 1);
             is_a_crowd && look < a.shapes.size(); ++look) {
            const Vec3& place = a.shapes[look].base.at;
            if (places.empty() || (place - places.back()).squaredNorm() > 0.5 * 0.5) places.push_back(place);
        }
        for (const std::size_t other : !a.actor     ? std::vector<std::size_t>()
                                       : is_a_crowd ? index.near(places, 2.5)
                                                    : those_after(number)) {
            const Mover& b = movers[other];
            const double from = std::min(a.changes_at, b.changes_at);
            if (from == HUGE_VAL) continue;
            bool apart = false;  // those who start in one place are left to part by themselves
            for (auto look = std::size_t(from / interval_); look < std::max(a.shapes.size(), b.shapes.size());
                 ++look) {
                const double time = double(look) * a.interval;
                const bool touching = a.touches(time, b, time);
                apart |= !touching && a.presence.at(time) && b.presence.at(time);
                if (apart) {
                    // They cannot touch before they have had time to come near.
                    const double gap =
                        scene::level(a.at(time).base.at - b.at(time).base.at).norm() - a.reach() - b.reach();
                    if (gap > 0)
                        look += std::size_t(std::min(gap / (a.longest_step + b.longest_step + 1e-9), 1e9));
                }
                if (!touching || !apart || are_together(a, b, time)) continue;
                clashes.push_back({a, b, time});
                break;
            }
        }
        for (const Vec3& place : places) index.add(number, place);
    }
    return clashes;
}

bool Sweep::give_way() {
    const auto moves = [](const Player& player) {
        return !std::ranges::all_of(player.unsettled(), &Task::is_gesture);
    };
    if (board_.players.size() < 2 || std::ranges::none_of(board_.players, moves)) return false;
    const std::vector<Mover> movers = trace_movers();
    const std::vector<Clash> clashes = find_clashes(movers);

    // Holding one back changes all that follows for them, so each has one clash settled a round, the
    // earliest.
    std::vector<const Clash*> order;
    for (const Clash& clash : clashes) order.push_back(&clash);
    std::ranges::stable_sort(order, {}, &Clash::time);
    std::set<const Mover*> changed;
    for (const Clash* clash : ++rounds_ < most_rounds ? order : std::vector<const Clash*>()) {
        if (!changed.contains(&clash->a) && !changed.contains(&clash->b) && settle(*clash))
            changed.insert({&clash->a, &clash->b});
    }
    for (const auto& insert : std::exchange(insertions_, {})) insert();
    for (const Clash* clash : changed.empty() ? order : std::vector<const Clash*>()) {
        board_.performance.diagnostics.push_back(
            {.about = {clash->a.id, clash->b.id},
             .message =
                 fmt::format("\"{}\" and \"{}\" run into each other at {:.1f} s, and neither can give way",
                             clash->a.id, clash->b.id, clash->time)});
    }
    if (changed.empty()) rounds_ = 0;
    return !changed.empty();
}

}  // namespace cueline::director
