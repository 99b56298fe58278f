#include "scene/set/course.h"

#include "scene/easing.h"
#include "scene/set/vehicle.h"

namespace cueline::scene {
namespace {

constexpr double station_spacing = 0.05;  // metres
constexpr double full_lock = radians(40);

/// On the floor, from the middle of the vehicle, and without the ink that is on the vehicle itself.
Curve road_for(const StagedProp& vehicle, const Mark& from, const Curve& route) {
    const Block body{from, vehicle.size};
    std::vector<Vec3> points{level(from.at)};
    for (const Vec3& point : route.samples(0.25)) {
        if (points.size() > 1 || body.offset_on_plan(point).norm() > 0.3) points.push_back(level(point));
    }
    points.push_back(level(route.back()));
    return Curve(points).smoothed(0.4);
}

/// The driver steers for a point a little way along the road, and the back wheels never slip sideways.
Course driven(const Set& set, const StagedProp& vehicle, const Mark& from, const Curve& route,
              bool may_reverse) {
    const Curve road = road_for(vehicle, from, route);
    const auto [back_axle, wheelbase] = axles_of(vehicle);
    const double length = std::max(road.length(), station_spacing);
    Course course{{{from}}, may_reverse && from.to_local(road.at(3 / length)).z() < -0.5};
    const double sense = course.is_backward ? -1 : 1;
    const auto ahead_of = [&](double along) -> Vec3 {
        return road.at(along / length) + std::max(along - length, 0.0) * road.direction(1, 1);
    };
    const double sight = (course.is_backward ? 1.1 : 0.35) * wheelbase;
    const double farthest = 2 * length + 12 * wheelbase;
    for (double along = 0; course.length() < farthest;) {
        Course::Station next = course.stations.back();
        const Vec3 place = level(next.mark.at);
        while (along < length && (ahead_of(along + 0.01) - place).norm() <= (ahead_of(along) - place).norm())
            along += 0.01;
        const double off = (ahead_of(along) - place).norm();
        course.strays = std::max(course.strays, off);
        if (along >= length - station_spacing / 2 && course.stations.size() > 1) break;

        const Vec3 aim = level(next.mark.to_local(ahead_of(along + sight + off)));
        const Vec3 from_the_axle = aim - back_axle * Vec3::UnitZ();
        // This is the arc on which the middle of the vehicle gets there.
        const double curvature =
            2 * aim.x() / std::max(from_the_axle.squaredNorm() - back_axle * back_axle, 0.01);
        const double wanted = sense * aim.z() < 0
                                  ? std::copysign(full_lock, aim.x())
                                  : std::clamp(std::atan(wheelbase * curvature), -full_lock, full_lock);
        next.steering += std::clamp(wanted - next.steering, -radians(2.5), radians(2.5));
        const double turn = sense * station_spacing * std::tan(next.steering) / wheelbase;
        const Vec3 move =
            turned({-back_axle * turn, 0, sense * station_spacing}, next.mark.facing + turn / 2);
        next.mark = {next.mark.at + move, next.mark.facing + turn};
        next.mark.at.y() = set.floor_at(next.mark.at);
        next.gone += move.norm();
        course.stations.push_back(next);
    }
    return course;
}

/// The ink may start anywhere on the thing. If it ends near a surface, the thing comes to rest on that.
Course as_drawn(const Set& set, const StagedProp& prop, const Mark& from, const Curve& route) {
    const Vec3 lead = from.at - route.front();
    const double blend = std::min(1.0, 1 / std::max(route.length(), station_spacing));
    const double gap = route.back().y() - set.surface_at(route.back());
    const double drop = gap < prop.size.y() + 0.15 ? gap : prop.size.y() / 2;
    std::vector<Vec3> points = route.samples(station_spacing);
    if (points.size() < 2) points.push_back(points.front());
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double share = double(i) / double(points.size() - 1);
        points[i] += level(lead) * ease(share, blend, 0) + Vec3::UnitY() * std::lerp(lead.y(), -drop, share);
        points[i].y() = std::max(points[i].y(), set.floor_at(points[i]));
    }
    const Curve way(points);
    Course course{{{from}}};
    for (std::size_t i = 1; i < points.size(); ++i) {
        const auto heading = [&](std::size_t at) {
            return level(way.direction(double(at) / double(points.size() - 1), 0.3));
        };
        const Course::Station& last = course.stations.back();
        const double turn = heading(i - 1).cross(heading(i)).y();
        course.stations.push_back({{points[i], last.mark.facing + turn},
                                   last.gone + std::max((points[i] - last.mark.at).norm(), 1e-6)});
    }
    return course;
}

}  // namespace

Course::Station Course::at(double gone) const {
    const auto next =
        std::ranges::upper_bound(stations.begin() + 1, stations.end() - 1, gone, {}, &Station::gone);
    const Station& last = *std::prev(next);
    const double share = ramp(gone, last.gone, next->gone);
    return {{last.mark.at + share * (next->mark.at - last.mark.at),
             std::lerp(last.mark.facing, next->mark.facing, share)},
            std::lerp(last.gone, next->gone, share),
            std::lerp(last.steering, next->steering, share)};
}

Curve Course::way() const {
    std::vector<Vec3> points;
    for (const Station& station : stations) points.push_back(station.mark.at);
    return Curve(std::move(points));
}

Course course_of(const Set& set, const StagedProp& prop, const Mark& from, const Curve& route,
                 bool may_reverse) {
    return prop.kind->is("vehicle") ? driven(set, prop, from, route, may_reverse)
                                    : as_drawn(set, prop, from, route);
}

}  // namespace cueline::scene
