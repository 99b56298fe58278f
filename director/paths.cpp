// A drawn path, cut into laps at its cues and riders, and taken through the set as that stands.
#include <utility>

#include <fmt/format.h>

#include "director/clips.h"
#include "director/errands.h"
#include "director/instruction.h"

namespace cueline::director {
namespace {

using motionlib::Gait;
using scene::Curve;
using scene::Posture;
using Doors = World::Doors;

constexpr double door_approach = 1.3;  // metres before a closed door at which the planner takes over
constexpr double following_gap = 1.2;
constexpr int most_doors = 100;

class PathWalker {
public:
    PathWalker(Performer& who, std::size_t end_of_riders, double done)
        : who_(who),
          tree_(who.board.performance.tree),
          world_(who.board.world),
          curve_(who.motion().curve),
          lap_{.gait = scene::named<Gait>(who.motion().action).value_or(Gait::walk),
               .stance = who.motion().stance,
               .speed = who.stroke().speed.value_or(1),
               .energy = who.energy()},
          rider_(who.serves + 1),
          end_of_riders_(end_of_riders),
          done_(done) {
        while (rider_ < end_of_riders_ && tree_.motions[rider_].rides->share < done) ++rider_;
    }

    std::size_t run() {
        const bool crawls = lap_.gait == Gait::crawl;
        const std::optional<std::size_t> led_by =
            who_.motion().action == "follow" ? take_up_trail() : std::nullopt;
        who_.get_ready_to_walk();
        step_ = who_.drawn_step(crawls ? all_but_the_head : both_legs);
        if (led_by) who_.board.performance.steps[step_].target = who_.stroke().target;
        const std::size_t first_task = who_.board.task_count;
        const std::shared_ptr<const motionlib::Clip> clip =
            who_.motion().action == "clip" ? take_up_clip() : nullptr;

        const std::vector<double> cuts = find_cuts();
        for (std::size_t i = 1; i < cuts.size() && !blocked_; ++i) {
            const bool last = i + 1 == cuts.size();
            const double facing = last && !led_by && who_.is_drawn() && lap_.stance == who_.motion().stance
                                      ? who_.result().mark.facing
                                      : scene::yaw_of(curve_.direction(cuts[i], 0.2)) + lap_.stance;
            walk(cuts[i - 1], cuts[i], facing);
            do_riders(last ? 1 : (cuts[i] + cuts[i + 1]) / 2);
        }
        get_up();
        if (clip && !clip->cycle) play(who_, clip, step_);
        if (!has_tasks_) who_.pause(step_, 0.3).to = 1;
        if (led_by) who_.board.orderings.push_back({Ordering::Kind::headway, *led_by, first_task, 0.8});
        return rider_;
    }

private:
    /// Makes the clip's stride the gait, if it has one.
    std::shared_ptr<const motionlib::Clip> take_up_clip() {
        std::shared_ptr<const motionlib::Clip> clip = clip_for(who_, "walk");
        if (!clip) return clip;
        Step& step = who_.board.performance.steps[step_];
        step.by = Binding::clip;
        step.clip = clip->name;
        if (!clip->cycle) {
            who_.report(fmt::format("is a path, but \"{}\" has no whole stride to follow it with; it is "
                                    "played at the path's end",
                                    clip->name),
                        scene::Severity::warning);
            return clip;
        }
        lap_.cycle = clip->cycle;
        lap_.gait = clip->cycle->gait();
        lap_.stance = clip->cycle->stance;
        return clip;
    }

    /// Makes the path the leader's own, less a gap. Returns the first task of theirs that it follows.
    std::optional<std::size_t> take_up_trail() {
        const auto& cast = who_.board.performance.stage.cast;
        const auto leader = std::ranges::find(cast, who_.stroke().target, &scene::CastMember::id);
        std::vector<Vec3> trail;
        std::optional<std::size_t> first;
        if (leader == cast.end() || std::size_t(leader - cast.begin()) == who_.actor) {
            who_.report("is to follow someone, but has no other actor as its target",
                        scene::Severity::warning);
            return first;
        }
        for (const Task& task : who_.board.players[leader - cast.begin()].tasks) {
            const auto* work = std::get_if<LapWork>(&task.work);
            if (work == nullptr || (task.id < who_.board.settled.tasks.size() && task.end < who_.board.now))
                continue;
            if (!first) first = task.id;
            trail.insert(trail.end(), work->lap.curve.points().begin(), work->lap.curve.points().end());
            lap_.gait = work->lap.gait;
        }
        const Curve whole(trail);
        if (whole.length() <= following_gap) return std::nullopt;
        trail =
            whole.slice(whole.nearest(who_.now.mark.at).share, 1 - following_gap / whole.length()).points();
        trail.insert(trail.begin(), who_.now.mark.at);
        curve_ = Curve(trail).smoothed(0.2);
        return first;
    }

    std::vector<double> find_cuts() const {
        std::vector<double> shares = who_.board.cued_shares[who_.serves];
        for (std::size_t rider = rider_; rider < end_of_riders_; ++rider)
            shares.push_back(tree_.motions[rider].rides->share);
        std::ranges::sort(shares);
        const double least = same_place / std::max(curve_.length(), same_place);
        std::vector<double> cuts{done_};
        for (const double share : shares) {
            if (share > cuts.back() + least && share < 1 - least) cuts.push_back(share);
        }
        cuts.push_back(1);
        return cuts;
    }

    /// The way, from wherever the actor is.
    std::optional<Curve> joined(const Curve& way, Doors doors) const {
        const Vec3& here = who_.now.mark.at;
        World::Fences shut;
        for (std::size_t door = 0; door < world_.props().size() && !who_.stroke().forbid.empty(); ++door) {
            const scene::StagedProp& prop = world_.set().props[door];
            if (prop.kind->is("opening") && !world_.props()[door].is("open") &&
                (who_.is_forbidden("open", prop.id) ||
                 (world_.props()[door].is("locked") && who_.is_forbidden("unlock", prop.id))))
                shut.push_back({{grammar::Entity::Sort::prop, door}, 0.05});
        }
        const planner::Ground& ground = world_.ground(doors, shut);
        if ((way.front() - here).norm() < same_place) return ground.bent(way);
        const double onward = std::min(1.0, 0.8 / std::max(way.length(), same_place));
        std::vector<Vec3> points = way.slice(onward, 1).points();
        points.insert(points.begin(), here);
        return ground.bent(Curve(points));
    }

    void walk(double from, double to, double facing) {
        Curve rest = curve_.slice(from, to);
        for (int doors = 0; doors < most_doors; ++doors) {
            const std::optional<Curve> way = joined(rest, Doors::all_open);
            if (!way)
                return block(who_.stroke().forbid.empty()
                                 ? "has no way through"
                                 : "has no way through, without the steps that it forbids");
            const auto crossed = world_.doors_on(*way);
            const auto closed = std::ranges::find_if(
                crossed, [&](const auto& door) { return !world_.props()[door.second].is("open"); });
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
            const std::string because =
                fmt::format("path {} crosses the closed {}", who_.stroke().id, world_.set().props[door].name);
            if (!open_door(who_, door, because)) return block({});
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
            } else if (!has_tasks_ && !who_.board.cued_shares[who_.serves].empty()) {
                who_.pause(step_, 0.1);
            }
        }
        add(done > 0 ? way.slice(done, 1) : way, std::lerp(from, to, done), to, facing);
    }

    void block(const std::string& why) {
        if (!why.empty()) who_.report(why);
        blocked_ = true;
    }

    void add(const Curve& way, double from, double to, double facing) {
        if (who_.now.posture != Posture::stand && !on_all_fours_) who_.stand_up();
        if (lap_.gait == Gait::crawl && !std::exchange(on_all_fours_, true)) {
            who_.face(step_, way.at(who_.body.scale / std::max(way.length(), same_place)),
                      scene::radians(10));
            who_.change_posture(step_, Posture::prone, keys_to_all_fours(who_.body));
        }
        lap_.curve = who_.round_others(way);
        who_.add_lap({.step = step_, .from = from, .to = to}, lap_, facing);
        has_tasks_ = true;
    }

    void get_up() {
        if (std::exchange(on_all_fours_, false))
            who_.change_posture(step_, Posture::stand, keys_to(who_.body, Posture::stand));
    }

    void do_riders(double up_to) {
        for (; rider_ < end_of_riders_ && tree_.motions[rider_].rides->share <= up_to; ++rider_) {
            const bool limbs_free =
                can_ride(tree_.motions[rider_], who_.board.performance.steps[step_].limbs);
            if (!limbs_free && on_all_fours_) return;  // it waits until the actor is up again
            const auto carrier =
                std::ranges::find(who_.player.tasks.rbegin(), who_.player.tasks.rend(), false, &Task::rides);
            const bool on_the_move = has_tasks_ && std::holds_alternative<LapWork>(carrier->work);
            act_on_the_spot({who_.board, who_.actor, rider_}, limbs_free && on_the_move);
        }
    }

    Performer& who_;
    const grammar::ParseTree& tree_;
    World& world_;
    Curve curve_;
    motionlib::Lap lap_;
    std::size_t rider_;
    std::size_t end_of_riders_;
    double done_;
    std::size_t step_ = 0;
    bool has_tasks_ = false;
    bool on_all_fours_ = false;
    bool blocked_ = false;
};

}  // namespace

std::size_t follow_path(Performer& who, std::size_t end_of_riders, double done) {
    return PathWalker(who, end_of_riders, done).run();
}

}  // namespace cueline::director
