// A path, cut into laps at its cues, riders and pauses, and taken through the set as that stands.
#include <utility>

#include <fmt/format.h>

#include "director/staging/clips.h"
#include "director/staging/drawn_timing.h"
#include "director/staging/generators.h"
#include "director/staging/travel/crawling.h"
#include "director/staging/travel/momentum.h"
#include "director/staging/travel/standing_people.h"
#include "director/staging/travel/walking.h"
#include "director/state/limb_claims.h"
#include "director/state/vetoes.h"

namespace cueline::director {
namespace {

using motionlib::Gait;
using scene::Curve;
using scene::Generator;

constexpr double following_gap = 1.2;  // metres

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
    if (!prop.kind->is("opening") || pose.is(scene::open_state)) return false;
    const auto is_forbidden = [&](std::string_view verb) {
        return std::ranges::any_of(who.root.origin.forbid,
                                   [&](const scene::Veto& veto) { return covers(veto, verb, prop.id); });
    };
    // A kind that lists no verbs is taken to be opened by an action that is called as its state is.
    return is_forbidden(scene::open_state) ||
           std::ranges::any_of(prop.kind->uses, [&](const scene::Kind::Use& use) {
               const auto effect = use.effect();
               return effect && pose.is(effect->first) != effect->second && is_forbidden(use.verb);
           });
}

class PathWalker {
public:
    explicit PathWalker(Performer& who)
        : who_(who),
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

        if (generator != Generator::follow) pace_ = drawn_pace(who_);
        if (pace_) check_drawn_pace(who_, *pace_, lap_);

        const std::vector<double> cuts = find_cuts();
        pause_between(cuts[0] > 0 ? cuts[0] + same_time : 0, (cuts[0] + cuts[1]) / 2);
        for (std::size_t i = 1; i < cuts.size() && !blocked_; ++i) {
            const bool last = i + 1 == cuts.size();
            const double facing = last && !led_by && drawn_ != nullptr && lap_.stance == drawn_->stance
                                      ? who_.result().mark.facing
                                      : scene::yaw_of(curve_.direction(cuts[i], 0.2)) + lap_.stance;
            walk(cuts[i - 1], cuts[i], facing);
            do_riders(last ? 1 : (cuts[i] + cuts[i + 1]) / 2);
            pause_between((cuts[i - 1] + cuts[i]) / 2, last ? HUGE_VAL : (cuts[i] + cuts[i + 1]) / 2);
        }
        get_up();
        if (clip_ && !clip_->cycle) play(who_, {clip_, {}, std::nullopt}, step_);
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
        if (const auto own = scene::named<Gait>(who_.action().motion.gait))
            lap_.gait = std::max(*own, std::min(lap_.gait, Gait::sprint));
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

    std::span<const motionlib::DrawnPace::Pause> pauses() const {
        if (!pace_) return {};
        return pace_->pauses();
    }

    void pause_between(double from, double to) {
        for (const motionlib::DrawnPace::Pause& pause : pauses()) {
            if (pause.share >= from && pause.share < to && !blocked_) pause_as_drawn(who_, step_, pause);
        }
    }

    std::vector<double> find_cuts() const {
        std::vector<double> shares(cued_shares().begin(), cued_shares().end());
        for (const ActionCall& rider : who_.call.riders) shares.push_back(rider.drawn->rides->share);
        for (const motionlib::DrawnPace::Pause& pause : pauses()) shares.push_back(pause.share);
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
        planner::Ground ground = who_.ground(Doors::all_opened);
        ground.fences.clear();  // what was drawn is kept, whatever has been said
        ground.toll = [&, toll = ground.toll](PropId door) {
            return must_stay_shut(who_, door) ? HUGE_VAL : toll(door);
        };
        std::vector<Vec3> points = way.points();
        if ((way.front() - here).norm() >= same_place) {
            points = way.slice(std::min(1.0, 0.8 / std::max(way.length(), same_place)), 1).points();
            points.insert(points.begin(), here);
        }
        return way_with_room(who_, ground, lap_.gait, [whole = Curve(points)](const planner::Ground& each) {
            return each.bent(whole);
        });
    }

    void walk(double from, double to, double facing) {
        std::optional<Curve> way = joined(curve_.slice(from, to));
        if (!way) {
            who_.report(scene::Code::no_way, who_.root.origin.forbid.empty()
                                                 ? "has no way through"
                                                 : "has no way through, without the steps that it forbids");
            blocked_ = true;
            return;
        }
        if (to == 1) way = short_of_people(who_, *way);
        const auto because = [&](PropId door) {
            get_up();
            return fmt::format("path {} crosses the closed {}", who_.root.origin.id, who_.stage[door].name);
        };
        double walked = from;
        blocked_ = !walk_through_doors(who_, past_people(who_, *way, lap_.gait), because,
                                       [&](const Stretch& stretch) {
                                           const double until = std::lerp(from, to, stretch.to);
                                           add(stretch.way, std::exchange(walked, until), until,
                                               stretch.facing.value_or(facing), stretch.facing || to == 1);
                                       });
    }

    /// If it `comes_to_a_stop`, a crawl ends where there is room to get up.
    void add(const Curve& way, double from, double to, double facing, bool comes_to_a_stop) {
        if (!on_all_fours_) who_.stand_up();
        const bool crawls = lap_.gait == Gait::crawl;

        const double share = crawls && comes_to_a_stop ? share_to_crawl(who_, way) : 1;
        const double middle = std::lerp(from, to, share);
        lap_.curve = crawls ? with_room_to_crawl(who_, way.slice(0, share)) : way;
        if (crawls && !std::exchange(on_all_fours_, true)) get_on_all_fours(who_, step_, lap_.curve);
        if (pace_) pace_lap(who_, *pace_, from, middle, lap_);
        who_.add_lap({.step = step_, .from = from, .to = middle}, lap_,
                     crawls ? scene::yaw_of(lap_.curve.direction(1, 0.2)) : facing);
        has_tasks_ = true;
        if (share == 1) return;
        get_up();
        who_.add_lap({.step = step_, .from = middle, .to = to}, {.curve = way.slice(share, 1)}, facing);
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
            const bool limbs_free = limbs ? (*limbs & who_.step(step_).limbs).none()
                                          : !on_all_fours_ && can_be_done_in_passing(who_, rider);
            if (!limbs_free && on_all_fours_) return;  // it waits until the actor is up again
            if (limbs_free && has_tasks_ && who_.last_in_turn()->lap() != nullptr)
                rider.layer = Layer::riding;
            stage_within(who_.work, std::move(rider));
        }
    }

    Performer& who_;
    const grammar::Motion* drawn_;
    Curve curve_;
    motionlib::Lap lap_;
    std::optional<motionlib::DrawnPace> pace_;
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
