#include "director/staging/props/push_geometry.h"

#include "director/state/personal_space.h"

namespace cueline::director {

std::optional<PushCourse> plan_push(const WorldState& world, PropId number, const scene::Curve& drawn,
                                    const Vec3& last_leg) {
    constexpr double straight_start = 0.35;  // metres
    const scene::StagedProp& prop = world.set().props[number];
    const scene::PropPose& pose = world.pose(number);
    const double team = pose.is("heavy") ? team_spread : 0;
    const double radius =
        std::max(0.58 * std::max(prop.size.x(), prop.size.z()) + 0.03, team + PersonalSpace::from_walls);
    planner::Ground for_the_pushers = world.ground();
    for_the_pushers.without = number;
    // Whatever door is in the way will have been opened.
    for (const PropId door : world.doors_in(scene::box_round(drawn.points(), drawn.length() + 2))) {
        scene::PropPose open = world.pose(door);
        open.swings.setOnes();
        open.state[std::string(scene::open_state)] = true;
        for_the_pushers.layout =
            std::make_shared<const planner::Layout>(for_the_pushers.layout->with(door, open));
    }
    planner::Ground for_the_load = for_the_pushers;
    for_the_load.girth.radius = radius;

    std::optional<PushCourse> best;
    double least = HUGE_VAL;
    for (int face = 0; face < 4; ++face) {
        const scene::Mark load{pose.mark.at, pose.mark.facing + face * scene::pi / 2};
        const double ahead = (face % 2 == 0 ? prop.size.z() : prop.size.x()) / 2 + pushing_gap;
        const scene::Mark start{load.to_world({0, 0, -ahead}), load.facing};
        const auto has_room = [&](double aside) {
            return for_the_pushers.is_clear(
                scene::Curve({start.to_world({aside, 0, 0}), load.to_world({aside, 0, 0})}));
        };
        if (!has_room(team) || !has_room(-team)) continue;

        std::vector<Vec3> points =
            drawn.slice(std::min(1.0, 3 * straight_start / drawn.length()), 1).points();
        points.insert(points.begin(), load.to_world({0, 0, std::min(straight_start, drawn.length() / 3)}));
        for (Vec3& point : points) point.y() = load.at.y();
        const std::optional<scene::Curve> course = for_the_load.bent(scene::Curve(points));
        if (!course || (course->back() - points.back()).norm() > (last_leg.isZero() ? radius + 0.1 : 0.05))
            continue;

        points = course->points();
        points.insert(points.begin(), {start.at, load.at});
        points.emplace_back(points.back() + last_leg);
        const scene::Curve whole = scene::Curve(points).smoothed(0.15);
        const double turn = std::abs(scene::wrapped(scene::yaw_of(course->direction(0, 0.5)) - load.facing));
        if (whole.length() < ahead + 0.05 || whole.length() + 2 * turn >= least) continue;
        least = whole.length() + 2 * turn;
        const Vec3 arriving = scene::level(whole.back() - whole.at(1 - ahead / whole.length())).normalized();
        const scene::Mark end{whole.back() - ahead * arriving, scene::yaw_of(arriving)};
        points = whole.slice(0, 1 - ahead / whole.length()).points();
        points.back() = end.at;
        best = {number, scene::Curve(points), start, end, ahead};
    }
    return best;
}

}  // namespace cueline::director
