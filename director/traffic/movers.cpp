#include "director/traffic/movers.h"

#include <numeric>

#include "grammar/spatial_index.h"
#include "motionlib/body/rig.h"
#include "scene/parallel.h"

namespace cueline::director {
namespace {

constexpr double finest_interval = 0.1;  // seconds
constexpr double most_looks = 2e6;

scene::Block trunk_of(const motionlib::BaseLayer& base, double time) {
    const motionlib::Controls pose = base.arriving(time);
    const Vec3 chest = chest_frame(base.body(), pose) * base.body().offset(motionlib::joint::neck);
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
void extend_trace(const Show& show, PropId prop, double interval, double end,
                  std::vector<scene::Block>& trace) {
    for (std::optional<scene::PropPose> last; double(trace.size()) * interval <= end;) {
        scene::PropPose pose = show.prop_at(prop, double(trace.size()) * interval);
        const bool rests = last && last->swing == pose.swing && last->mark.at == pose.mark.at &&
                           last->mark.facing == pose.mark.facing;
        trace.push_back(rests ? trace.back() : load_of(show.stage()[prop], pose));
        last = std::move(pose);
    }
}

void extend_trace(const motionlib::BaseLayer& base, double interval, double end,
                  std::vector<scene::Block>& trace) {
    const auto extended = [&]() -> std::vector<scene::Block>& {
        while (double(trace.size()) * interval <= end)
            trace.push_back(trunk_of(base, double(trace.size()) * interval));
        return trace;
    };
    if (const auto motion = trace.empty() ? base.fingerprint() : std::nullopt)
        trace = *remembered(scene::Recipe("trace", *motion, interval, end), [&] { return extended(); });
    extended();
}

/// How far from its middle it can touch anything; an actor, even lying down.
double reach_of(const Mover& mover) {
    return mover.actor ? 3 * mover.radius : mover.radius + scene::level(mover.shapes[0].size).norm();
}

bool work_together(const Mover& a, const Mover& b, double time) {
    const auto [own, next] = a.around(time);
    const Mover::Timed* theirs = b.around(time)[0];
    if (b.prop) return (own && own->task->prop == b.prop) || (next && next->task->prop == b.prop);
    return own && theirs ? own->task->rank == theirs->task->rank : own == theirs;
}

std::optional<double> first_meeting(const Mover& a, const Mover& b) {
    const double from = std::min(a.changes_at, b.changes_at);
    if (from == HUGE_VAL) return std::nullopt;
    bool apart = false;  // those who start in one place are left to part by themselves
    for (auto look = std::size_t(from / a.interval); look < std::max(a.shapes.size(), b.shapes.size());
         ++look) {
        const double time = double(look) * a.interval;
        const bool touching = a.touches(time, b, time);
        apart |= !touching && a.presence.at(time) && b.presence.at(time);
        if (!apart) continue;
        if (touching && !work_together(a, b, time)) return time;
        // They cannot touch before they have had time to come near.
        const double gap =
            scene::level(a.at(time).base.at - b.at(time).base.at).norm() - reach_of(a) - reach_of(b);
        if (gap > 0) look += std::size_t(std::min(gap / (a.longest_step + b.longest_step + 1e-9), 1e9));
    }
    return std::nullopt;
}

}  // namespace

std::array<const Mover::Timed*, 2> Mover::around(double time) const {
    const auto next = std::ranges::upper_bound(tasks, time, {}, &Timed::start);
    return {next == tasks.begin() ? nullptr : &*std::prev(next), next == tasks.end() ? nullptr : &*next};
}

bool Mover::touches(double time, const Mover& other, double other_time) const {
    if (!actor) return other.actor && other.touches(other_time, *this, time);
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

void Tracer::cut(std::vector<scene::Block>& trace, double time) const {
    if (!trace.empty()) trace.resize(std::min(trace.size(), std::size_t(time / interval_)));
}

void Tracer::trace(Mover& mover) {
    std::vector<scene::Block>& trace =
        traces_[mover.actor ? mover.actor->number() : show_.stage().cast.size() + *mover.prop];
    const auto first = std::ranges::find_if(
        mover.tasks, [&](const Mover::Timed& each) { return !show_.graph.is_committed(each.task->id); });
    if (first != mover.tasks.end()) mover.changes_at = first->start;
    if (first != mover.tasks.end() || mover.prop) cut(trace, show_.now());
    const double end = mover.tasks.empty() ? 0 : mover.tasks.back().end + 2 * interval_;
    if (mover.actor) extend_trace(*show_.tracks.actors[*mover.actor].base, interval_, end, trace);
    if (mover.prop) extend_trace(show_, *mover.prop, interval_, end, trace);
    mover.interval = interval_;
    mover.shapes = trace;
    for (auto look = std::size_t(show_.now() / interval_) + 1; look < trace.size(); ++look)
        mover.longest_step =
            std::max(mover.longest_step, (trace[look].base.at - trace[look - 1].base.at).norm());
}

std::vector<Mover> Tracer::movers() {
    const scene::Stage& stage = show_.stage();
    std::vector<Mover> movers;
    std::map<PropId, std::vector<Mover::Timed>> loads;
    double duration = show_.setup.scene.duration.value_or(0);
    for (const ActorId actor : stage.actor_ids()) {
        const std::vector<Task>& tasks = show_.graph.lanes[actor].tasks;
        Mover& mover =
            movers.emplace_back(Mover{.actor = actor,
                                      .id = stage[actor].id,
                                      .radius = PersonalSpace::trunk_radius * show_.setup.body(actor).stature,
                                      .presence = show_.roster[actor].presence});
        // One who has yet to enter in a role will not stay at the entrance, and gives way when the time
        // comes.
        if (show_.setup.actors[actor].role && tasks.empty() && mover.presence.enters > show_.now())
            mover.presence.enters = HUGE_VAL;
        mover.tasks.reserve(tasks.size());
        for (const Task& task : tasks) {
            const Mover::Timed timed{show_.schedule[task], &task};
            if (!task.is_gesture()) mover.tasks.push_back(timed);
            duration = std::max(duration, timed.end);
            if (!task.change || timed.end < show_.now()) continue;
            const scene::Kind& kind = *stage[*task.prop].kind;
            if (kind.is("pushable") || kind.is("opening")) loads[*task.prop].push_back(timed);
        }
    }
    if (interval_ == 0)
        interval_ = std::max(finest_interval, duration * double(stage.cast.size()) / most_looks);
    for (auto& [prop, tasks] : loads) {
        std::ranges::sort(tasks, {}, &Mover::Timed::start);
        movers.push_back({.prop = prop,
                          .id = stage[prop].id,
                          .radius = stage[prop].kind->is("opening") ? -0.02 : 0.05,
                          .tasks = std::move(tasks)});
    }
    scene::in_parallel(movers.size(), [&](std::size_t i) { trace(movers[i]); });
    return movers;
}

std::vector<Clash> find_clashes(const std::vector<Mover>& movers, double now) {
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
        for (auto look = std::min(std::size_t(now / a.interval), a.shapes.size() - 1);
             is_a_crowd && look < a.shapes.size(); ++look) {
            const Vec3& place = a.shapes[look].base.at;
            if (places.empty() || (place - places.back()).squaredNorm() > 0.5 * 0.5) places.push_back(place);
        }
        for (const std::size_t other : !a.actor     ? std::vector<std::size_t>()
                                       : is_a_crowd ? index.near(places, 2.5)
                                                    : those_after(number)) {
            if (const std::optional<double> time = first_meeting(a, movers[other]))
                clashes.push_back({a, movers[other], *time});
        }
        for (const Vec3& place : places) index.add(number, place);
    }
    return clashes;
}

}  // namespace cueline::director
