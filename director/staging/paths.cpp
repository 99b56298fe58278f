// A path, cut into laps at its cues and riders, and taken through the set as that stands.
#include <utility>

#include <fmt/format.h>

#include "director/staging/clips.h"
#include "director/staging/generators.h"
#include "director/staging/goal_planning.h"
#include "director/staging/walking.h"
#include "director/state/limb_claims.h"
#include "director/state/vetoes.h"

namespace cueline::director {
namespace {

using motionlib::Gait;
using scene::Curve;
using scene::Generator;

constexpr double door_approach = 1.3;  // metres before a closed door at which the planner takes over
constexpr double following_gap = 1.2;
constexpr int most_doors = 100;

/// Those of an actor's laps that are not over yet.
auto laps_ahead(const Show& show, ActorId actor) {
    return std::views::filter(show.graph.lanes[actor].tasks, [&show](const Task& task) {
        return task.lap() != nullptr &&
               (!show.graph.is_committed(task.id) || show.schedule[task].end >= show.now());
    });
}

/// Whether the call forbids a step without which that door stays shut.
bool must_stay_shut(const Performer& who, PropId door) {
    const scene::StagedProp& prop = who.stage[door];
    const scene::PropPose& pose = who.world.pose(door);
    if (!prop.kind->is("opening") || pose.is(door_state::open)) return false;
    const auto is_forbidden = [&](std::string_view verb) {
        return std::ranges::any_of(who.root.origin.forbid,
                                   [&](const scene::Veto& veto) { return covers(veto, verb, prop.id); });
    };
    // A kind that lists no verbs is taken to be opened by an action that is called as its state is.
    return is_forbidden(door_state::open) ||
           std::ranges::any_of(prop.kind->uses, [&](const scene::Kind::Use& use) {
               const auto effect = use.effect();
               return effect && pose.is(effect->first) != effect->second && is_forbidden(use.verb);
           });
}

class PathWalker {
public:
    explicit PathWalker(Performer& who)
        : who_(who),
          world_(who.world),
          drawn_(who.call.drawn),
          curve_(drawn_ != nullptr ? drawn_->curve : Curve({who.now.mark.at})) {}

    void run() {
        const Generator generator = who_.action().motion.generator;
        const ActionId action = choose_gait(generator);
        const std::optional<TaskId> led_by = generator == Generator::follow ? take_up_trail() : std::nullopt;
        get_ready_to_walk(who_);
        step_ = who_.add_step_as(action, limbs_for(lap_), clip_ ? Binding::clip : Binding::skill);
        if (clip_) who_.step(step_).clip = clip_->name;
        const TaskId first_task = who_.work.graph.next_task_id();

        const std::vector<double> cuts = find_cuts();
        for (std::size_t i = 1; i < cuts.size() && !blocked_; ++i) {
            const bool last = i + 1 == cuts.size();
            const double facing = last && !led_by && drawn_ != nullptr && lap_.stance == drawn_->stance
                                      ? who_.result().mark.facing
                                      : scene::yaw_of(curve_.direction(cuts[i], 0.2)) + lap_.stance;
            walk(cuts[i - 1], cuts[i], facing);
            do_riders(last ? 1 : (cuts[i] + cuts[i + 1]) / 2);
        }
        get_up();
        if (clip_ && !clip_->cycle) play(who_, clip_, step_);
        if (!has_tasks_) who_.pause(step_, 0.3).to = 1;
        if (led_by)
            who_.work.graph.orderings.push_back(
                {Ordering::Kind::soft_start_to_start, *led_by, first_task, 0.8});
    }

private:
    /// Returns the action that the step is.
    ActionId choose_gait(Generator generator) {
        const ActionId plainest = who_.serving(scene::Need::travelling);
        if (generator == Generator::clip) clip_ = clip_for(who_, "walk");
        const bool is_a_way_to_go = generator == Generator::gait || generator == Generator::follow || clip_;
        if (!is_a_way_to_go && generator != Generator::clip) report_stand_in(who_, "along a path", plainest);

        lap_ = stride_in(who_, generator == Generator::gait ? who_.call.action : plainest).lap;
        if (drawn_ != nullptr && !lap_.cycle) lap_.stance = drawn_->stance;
        lap_.speed *= who_.root.manner.speed.value_or(1);
        lap_.energy = who_.energy();
        if (clip_ && !take_stride_of(*clip_, lap_)) {
            who_.warn(scene::Code::done_otherwise,
                      fmt::format("is a path, but \"{}\" has no whole stride to follow it with; it is played "
                                  "at the path's end",
                                  clip_->name));
        }
        return is_a_way_to_go ? who_.call.action : plainest;
    }

    /// Makes the path the leader's own, less a gap. Returns the first task of theirs that it follows.
    std::optional<TaskId> take_up_trail() {
        const std::optional<ActorId> leader = who_.call.partner();
        if (!leader || leader == who_.actor) {
            who_.warn(scene::Code::done_otherwise,
                      "is to follow someone, but has no other actor as its target");
            return std::nullopt;
        }
        std::vector<Vec3> trail;
        std::optional<TaskId> first;
        for (const Task& task : laps_ahead(who_.show, *leader)) {
            const motionlib::Lap& lap = task.lap()->lap;
            if (!first) first = task.id;
            trail.insert(trail.end(), lap.curve.points().begin(), lap.curve.points().end());
            lap_.gait = lap.gait;
        }
        const Curve whole(trail);
        if (whole.length() <= following_gap) return std::nullopt;
        trail =
            whole.slice(whole.nearest(who_.now.mark.at).share, 1 - following_gap / whole.length()).points();
        trail.insert(trail.begin(), who_.now.mark.at);
        curve_ = Curve(trail).smoothed(0.2);
        return first;
    }

    std::span<const double> cued_shares() const {
        if (drawn_ == nullptr) return {};
        return who_.work.graph.cued_shares[std::size_t(drawn_ - who_.show.setup.tree.motions.data())];
    }

    std::vector<double> find_cuts() const {
        std::vector<double> shares(cued_shares().begin(), cued_shares().end());
        for (const ActionCall& rider : who_.call.riders) shares.push_back(rider.drawn->rides->share);
        std::ranges::sort(shares);
        const double least = same_place / std::max(curve_.length(), same_place);
        std::vector<double> cuts{who_.call.done};
        for (const double share : shares) {
            if (share > cuts.back() + least && share < 1 - least) cuts.push_back(share);
        }
        cuts.push_back(1);
        return cuts;
    }

    /// The way, from wherever the actor is, if all doors that may be opened were.
    std::optional<Curve> joined(const Curve& way) const {
        const Vec3& here = who_.now.mark.at;
        WorldState::Fences shut;
        for (const PropId door : who_.stage.prop_ids()) {
            if (!who_.root.origin.forbid.empty() && must_stay_shut(who_, door))
                shut.emplace_back(grammar::entity_of(door), 0.05);
        }
        const planner::Ground& ground = world_.ground(Doors::all_open, shut);
        if ((way.front() - here).norm() < same_place) return ground.bent(way);
        const double onward = std::min(1.0, 0.8 / std::max(way.length(), same_place));
        std::vector<Vec3> points = way.slice(onward, 1).points();
        points.insert(points.begin(), here);
        return ground.bent(Curve(points));
    }

    void walk(double from, double to, double facing) {
        Curve rest = curve_.slice(from, to);
        for (int doors = 0; doors < most_doors; ++doors) {
            const std::optional<Curve> way = joined(rest);
            if (!way) {
                who_.report(scene::Code::no_way,
                            who_.root.origin.forbid.empty()
                                ? "has no way through"
                                : "has no way through, without the steps that it forbids");
                blocked_ = true;
                return;
            }
            const auto crossed = world_.doors_on(*way);
            const auto closed = std::ranges::find_if(
                crossed, [&](const auto& door) { return !world_.pose(door.second).is(door_state::open); });
            if (closed == crossed.end())
                return go_through(world_.ground(Doors::as_they_are).bent(*way).value_or(*way), from, to,
                                  facing);

            const auto [share, door] = *closed;
            if (const double near = share - door_approach / way->length(); near * way->length() > 0.3) {
                const double middle = std::lerp(from, to, near);
                add(way->slice(0, near), std::exchange(from, middle), middle,
                    scene::yaw_of(way->direction(near, 0.2)));
            }
            get_up();
            blocked_ = !open_door(
                who_, door,
                fmt::format("path {} crosses the closed {}", who_.root.origin.id, who_.stage[door].name));
            if (blocked_) return;
            rest = way->slice(std::max(0.0, share - 0.8 / way->length()), 1);
        }
    }

    /// Has a lap end before each door that is opened in the course of the scene, as a place to wait for that.
    void go_through(const Curve& way, double from, double to, double facing) {
        double done = 0;
        for (const auto& [share, door] : world_.doors_on(way)) {
            if (!world_.records[door].last_use) continue;
            const double near = share - door_approach / way.length();
            if ((near - done) * way.length() > 0.3) {
                add(way.slice(done, near), std::lerp(from, to, done), std::lerp(from, to, near),
                    scene::yaw_of(way.direction(near, 0.2)));
                done = near;
            } else if (!has_tasks_ && !cued_shares().empty()) {
                who_.pause(step_, 0.1);
            }
        }
        add(done > 0 ? way.slice(done, 1) : way, std::lerp(from, to, done), to, facing);
    }

    void add(const Curve& way, double from, double to, double facing) {
        if (!on_all_fours_) who_.stand_up();
        if (lap_.gait == Gait::crawl && !std::exchange(on_all_fours_, true))
            get_on_all_fours(who_, step_, way);
        lap_.curve = round_others(who_, way);
        who_.add_lap({.step = step_, .from = from, .to = to}, lap_, facing);
        has_tasks_ = true;
    }

    void get_up() {
        if (std::exchange(on_all_fours_, false)) who_.change_posture(step_, scene::standing);
    }

    void do_riders(double up_to) {
        const std::vector<ActionCall>& riders = who_.call.riders;
        for (std::size_t& next = who_.riders_done;
             next < riders.size() && riders[next].drawn->rides->share <= up_to; ++next) {
            ActionCall rider = riders[next];
            const std::optional<scene::Limbs> limbs = limbs_to_overlay(who_.stage, rider, who_.now);
            const bool limbs_free = limbs && (*limbs & who_.step(step_).limbs).none();
            if (!limbs_free && on_all_fours_) return;  // it waits until the actor is up again
            const auto carrier =
                std::ranges::find(who_.tasks().rbegin(), who_.tasks().rend(), false, &Task::rides);
            if (limbs_free && has_tasks_ && carrier->lap() != nullptr) rider.layer = Layer::riding;
            stage_within(who_.work, std::move(rider));
        }
    }

    Performer& who_;
    WorldState& world_;
    const grammar::Motion* drawn_;
    Curve curve_;
    motionlib::Lap lap_;
    std::shared_ptr<const motionlib::Clip> clip_;
    StepId step_;
    bool has_tasks_ = false;
    bool on_all_fours_ = false;
    bool blocked_ = false;
};

}  // namespace

void follow_path(Performer& who) {
    const ActionCall& call = who.call;
    if (call.planned) {
        if (!walk_to(who, *call.destination, call.because, call.because.empty()))
            who.fail("something is in the way");
        return;
    }
    // One who is told to follow somebody who is going nowhere goes to them.
    const auto goes_somewhere = [](const Task& task) { return task.lap()->lap.curve.length() > 1.5; };
    if (call.drawn == nullptr && std::ranges::none_of(laps_ahead(who.show, *call.partner()), goes_somewhere))
        return go(who);
    PathWalker(who).run();
}

}  // namespace cueline::director
