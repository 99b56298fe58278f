// A prop that goes along a route by itself, with whoever and whatever is in it.
#include <utility>

#include <fmt/format.h>

#include "director/staging/drawn_timing.h"
#include "director/staging/generators.h"
#include "director/staging/props/boarding.h"
#include "director/staging/props/containers.h"
#include "director/state/situation.h"
#include "grammar/english/referents.h"
#include "motionlib/generators/riding.h"
#include "scene/easing.h"
#include "scene/set/course.h"

namespace cueline::director {
namespace {

using scene::Course;
using scene::PropPose;

struct Pace {
    double speed = 0;  ///< metres a second
    double acceleration = 0;
    double cornering = 0;
};
constexpr Pace in_town{8, 2.6, 3.2};
constexpr Pace in_reverse{2, 1.5, 2};
constexpr Pace of_a_loose_prop{2, 4, 12};

// The most that each can do, to keep up with the pen.
constexpr Pace flat_out{40, 7, 9};
constexpr Pace flat_out_in_reverse{8, 4, 6};
constexpr Pace of_a_flung_prop{20, 30, 60};

std::shared_ptr<const motionlib::Progress> progress_as_drawn(const Performer& who, const Course& course,
                                                             const Pace& most) {
    constexpr double span = 0.25;      // metres on either side of a place, over which its bend is measured
    constexpr double foresight = 0.4;  // seconds
    const auto speed = [&](double share) {
        const double gone = share * course.length();
        const double turn = std::abs(course.at(gone + span).mark.facing - course.at(gone - span).mark.facing);
        return std::min(most.speed, std::sqrt(most.cornering * 2 * span / (turn + 1e-9)));
    };
    return drawn_progress(who, course.length(), {speed, most.acceleration, foresight});
}

/// A course, from rest to rest, at the pace that its bends allow or else as it was `drawn`.
class Run {
public:
    Run(Course course, const Pace& pace, std::shared_ptr<const motionlib::Progress> drawn)
        : course_(std::move(course)),
          drawn_(std::move(drawn)),
          speeds_(course_.stations.size(), 0),
          times_{0} {
        const std::vector<Course::Station>& stations = course_.stations;
        const auto gap = [&](std::size_t i) { return stations[i].gone - stations[i - 1].gone; };
        const auto reached = [&](double speed, double metres) {
            return std::sqrt(speed * speed + 2 * pace.acceleration * metres);
        };
        for (std::size_t i = 1; i + 1 < stations.size(); ++i) {
            const double curvature = std::abs(stations[i].mark.facing - stations[i - 1].mark.facing) / gap(i);
            speeds_[i] = std::min({pace.speed, std::sqrt(pace.cornering / (curvature + 1e-9)),
                                   reached(speeds_[i - 1], gap(i))});
        }
        for (std::size_t i = stations.size() - 1; i > 0; --i)
            speeds_[i - 1] = std::min(speeds_[i - 1], reached(speeds_[i], gap(i)));
        for (std::size_t i = 1; i < stations.size(); ++i)
            times_.push_back(times_.back() + 2 * gap(i) / std::max(speeds_[i - 1] + speeds_[i], 0.1));
    }

    const Course& course() const { return course_; }
    double seconds() const { return drawn_ ? drawn_->seconds() : times_.back(); }

    double gone_by(double time) const {
        if (drawn_) return drawn_->share_at(time) * course_.length();
        const auto next = std::size_t(std::ranges::upper_bound(times_.begin() + 1, times_.end() - 1, time) -
                                      times_.begin());
        const double span = times_[next] - times_[next - 1];
        return scene::hermite(course_.stations[next - 1].gone, speeds_[next - 1] * span,
                              course_.stations[next].gone, speeds_[next] * span,
                              scene::ramp(time, times_[next - 1], times_[next]));
    }

    double time_of(double gone) const {
        if (drawn_) return drawn_->time_of(gone / std::max(course_.length(), 1e-9));
        const auto station = std::ranges::lower_bound(course_.stations.begin(), course_.stations.end() - 1,
                                                      gone, {}, &Course::Station::gone);
        return times_[std::size_t(station - course_.stations.begin())];
    }

private:
    Course course_;
    std::shared_ptr<const motionlib::Progress> drawn_;
    std::vector<double> speeds_;
    std::vector<double> times_;
};

PropPose pose_along(const Course& course, const scene::StagedProp& prop, PropPose pose, double gone) {
    const Course::Station station = course.at(gone);
    pose.mark = station.mark;
    pose.rolled += course.is_backward ? -gone : gone;
    pose.steering = std::lerp(pose.steering, station.steering, scene::ease(gone, 0, 0.5));
    if (prop.kind->is("bounces") && gone > 0 && gone < course.length()) {
        // A ball rolls whole turns, and so ends as it began.
        const double turns = std::round(course.length() / (scene::pi * prop.size.y()));
        const Vec3 way = course.at(gone + 0.1).mark.at - course.at(gone - 0.1).mark.at;
        const scene::Quat roll(Eigen::AngleAxisd(2 * scene::pi * turns * gone / course.length(),
                                                 scene::ahead(scene::yaw_of(way) + scene::pi / 2)));
        const Vec3 middle = prop.size.y() / 2 * Vec3::UnitY();
        pose.mark.at += middle - roll * middle;
        pose.turn_to(roll * pose.rotation());
    }
    return pose;
}

/// Toward the goal, and short of it; or so far ahead, behind or round a corner.
scene::Curve route_as_told(const Performer& who, PropId vehicle) {
    constexpr double out_of_sight = 30;  // metres
    const ActionCall& call = who.call;
    const scene::Mark& from = who.world.pose(vehicle).mark;
    if (call.destination) return scene::Curve({from.at, call.destination->at});
    if (call.goal) {
        const bool is_a_place =
            call.goal->room() || (call.goal->prop() && who.stage[*call.goal->prop()].kind->pieces.empty());
        const Vec3 goal = Situation(who.show).place_of(*call.goal);
        const Vec3 edge = call.goal->prop()
                              ? Vec3(from.at - who.world.bounds(*call.goal->prop()).offset_on_plan(from.at))
                              : goal;
        const scene::Curve way({from.at, is_a_place ? goal : edge});
        return way.slice(
            0, is_a_place ? 1 : std::max(0.0, 1 - (who.stage[vehicle].size.z() / 2 + 1.2) / way.length()));
    }
    const grammar::Bearing bearing = call.manner.bearing.value_or(grammar::Bearing::forward);
    const double metres = call.manner.metres.value_or(bearing == grammar::Bearing::back ? 5 : out_of_sight);
    if (bearing != grammar::Bearing::left && bearing != grammar::Bearing::right)
        return scene::Curve(
            {from.at, from.to_world({0, 0, bearing == grammar::Bearing::back ? -metres : metres})});
    const double side = bearing == grammar::Bearing::left ? 1 : -1;
    return scene::Curve({from.at, from.to_world({0, 0, 7}), from.to_world({side * metres, 0, 7})})
        .smoothed(2.5);
}

void warn_of_obstacles(const Performer& who, PropId id, const Course& course) {
    const scene::StagedProp& prop = who.stage[id];
    planner::Ground ground = who.world.ground();
    ground.without = id;
    for (int i = 1; i <= int(course.length() / 0.2); ++i) {
        const scene::Block body{course.at(0.2 * i).mark, prop.size};
        std::optional<std::string> hit;
        ground.each_solid(body.box(), [&](const scene::Solid& solid) {
            const Vec3 nearest = body.base.at - solid.offset_on_plan(body.base.at);
            const bool is_level = solid.block.top() > body.base.at.y() + std::min(0.2, prop.size.y() / 2) &&
                                  solid.block.base.at.y() < body.top();
            if (is_level && body.offset_on_plan(nearest).isZero(1e-6))
                hit = solid.prop ? who.name_of(grammar::entity_of(*solid.prop)) : "a wall";
        });
        if (hit)
            return who.warn(scene::Code::collides,
                            fmt::format("takes {} through {}", who.name_of(grammar::entity_of(id)), *hit));
    }
}

/// One for each piece between cues, so that all who ride keep the same time.
std::vector<motionlib::Phase> phases_of(const Performer& who, double seconds,
                                        const std::function<double(double)>& moment) {
    std::vector<double> ends;
    if (const grammar::Motion* drawn = who.call.drawn)
        std::ranges::transform(
            who.work.graph.cued_shares[std::size_t(drawn - who.show.setup.tree.motions.data())],
            std::back_inserter(ends), moment);
    ends.push_back(seconds);
    std::vector<motionlib::Phase> phases;
    for (double start = 0; const double end : ends) {
        if (end > start + same_time)
            phases.push_back({end - std::exchange(start, end), 0.6, 4,
                              phases.empty() ? motionlib::Wait::before : motionlib::Wait::after, 0.25});
    }
    return phases;
}

Task task_along(const Performer& who, PropId id, const scene::Curve& route,
                const std::shared_ptr<const Run>& run,
                const std::function<PropPose(double natural)>& pose_at) {
    const auto moment = [route, run, way = run->course().way()](double share) {
        // A route may cross itself, so the place is looked for only near where it ought to be.
        const double from = std::max(0.0, share - 0.25);
        const double to = std::min(1.0, share + 0.25);
        const double along = share <= 0 || share >= 1
                                 ? share
                                 : std::lerp(from, to, way.slice(from, to).nearest(route.at(share)).share);
        return run->time_of(along * run->course().length());
    };
    Task task{.skill = motionlib::idle(0), .to = 1, .prop = id};
    task.skill.phases = phases_of(who, run->seconds(), moment);
    task.skill.moment = moment;
    task.change = [pose_at](const motionlib::Clock& clock) -> PropTrack::value_type {
        return {clock.start(), [=](double time) { return pose_at(clock(time)); }};
    };
    // Traffic takes these to be even in time.
    const int gaps =
        int(std::ceil(std::max(run->seconds() / 0.25, run->course().length() / who.stage[id].size.z())));
    const bool is_solid = std::ranges::any_of(who.stage[id].kind->pieces, &scene::Kind::Piece::solid);
    for (int i = 0; i <= gaps && is_solid; ++i)
        task.sweep.push_back(who.stage[id].bounds(pose_at(run->seconds() * i / gaps)));
    return task;
}

/// The driver's step is the call's own, or else the prop's.
void go_along(Performer& who, PropId id, const scene::Curve& route) {
    const scene::StagedProp& prop = who.stage[id];
    const PropPose start = who.world.pose(id);
    Course course = course_of(who.world.set(), prop, start.mark, route, !who.call.goal);
    if (course.strays > 1 && who.call.drawn != nullptr)
        who.warn(scene::Code::done_otherwise,
                 fmt::format("turns more tightly than {} can, which goes {:.1f} m wide",
                             who.name_of(grammar::entity_of(id)), course.strays));
    warn_of_obstacles(who, id, course);
    Pace pace = !prop.kind->is("vehicle") ? of_a_loose_prop : course.is_backward ? in_reverse : in_town;
    const double haste = std::pow(motionlib::vigour(who.energy()), 2);
    pace = {pace.speed * haste * who.action().motion.speed, pace.acceleration * haste,
            pace.cornering * haste};
    const auto drawn = progress_as_drawn(who, course,
                                         !prop.kind->is("vehicle") ? of_a_flung_prop
                                         : course.is_backward      ? flat_out_in_reverse
                                                                   : flat_out);
    const auto run = std::make_shared<const Run>(std::move(course), pace, drawn);
    const auto pose_at = [run, start, prop](double natural) {
        return pose_along(run->course(), prop, start, run->gone_by(natural));
    };
    const PropPose end = pose_at(run->seconds());

    Task task = task_along(who, id, route, run, pose_at);
    const std::vector<std::optional<ActorId>> riders = riders_of(who.world, id);
    const auto take_along = [&](Performer& rider) {
        const scene::Berth berth = berth_of(prop, rider.now.perch->seat);
        rider.now.mark = end.mark * motionlib::mark_in(rider.body, berth);
        rider.now.perch->foot = end.mark * berth.entry();
        return motionlib::ride(rider.body, berth, task.skill.phases, pose_at);
    };
    const std::optional<ActorId> driver = riders.empty() ? std::nullopt : riders[0];
    Performer leader = who.as(driver.value_or(who.actor));
    task.step = leader.add_step(driver ? scene::both_legs | scene::both_arms : scene::both_legs);
    leader.step(task.step).target = driver ? std::optional(prop.id) : std::nullopt;
    leader.step(task.step).ways = {run->course().way()};
    if (driver) task.skill.bake = take_along(leader).bake;
    move_contents(who.world, id, end, task);
    who.world.put(id, end);
    Task& driving = leader.start(task);
    for (const std::optional<ActorId>& actor : riders) {
        if (!actor || actor == driver) continue;
        Performer rider = who.as(*actor);
        const StepId step =
            rider.insert_step(who.serving(scene::Need::riding), scene::both_legs,
                              fmt::format("{} goes along", who.name_of(grammar::entity_of(id))), prop.id);
        rider.step(step).ways = {run->course().way()};
        Task& riding = rider.start({.skill = take_along(rider), .step = step, .to = 1});
        riding.prop = id;
        work_together(who.work.graph, driving, riding);
    }
    who.world.clocks[who.actor] = who.now.since = who.world.clocks[leader.actor];
    who.work.result.destination = end.mark;
}

}  // namespace

void drive(Performer& who) {
    const PropId prop = *who.call.prop;
    if (who.call.drawn != nullptr) {
        if (const std::optional<ActorId> user = who.world.records[prop].taken_by())
            throw grammar::Objection{
                fmt::format("{} has {}", who.stage[*user].name, who.name_of(grammar::entity_of(prop)))};
        return go_along(who, prop, who.call.drawn->curve);
    }
    const scene::Curve route = route_as_told(who, prop);
    if (route.length() < 0.3) throw grammar::Objection{"We are there already."};
    take_the_wheel(who, prop) ? go_along(who, prop, route) : who.stand_by();
}

}  // namespace cueline::director
