#include "grammar/shape.h"

#include <algorithm>
#include <optional>

namespace cueline::grammar {
namespace {

using scene::pi;
using scene::radians;
using scene::Vec2;

constexpr int outline_gaps = 160;

double angle_about(const Vec3& axis, const Vec3& from, const Vec3& to) {
    return std::atan2(axis.dot(from.cross(to)), from.dot(to) - from.dot(axis) * to.dot(axis));
}

double angle_between(const Vec3& a, const Vec3& b) {
    return std::atan2(a.cross(b).norm(), a.dot(b));
}

Vec3 mean_of(const std::vector<Vec3>& points) {
    Vec3 sum = Vec3::Zero();
    for (const Vec3& point : points) sum += point;
    return sum / double(points.size());
}

Vec3 farthest(const std::vector<Vec3>& points, const Vec3& from) {
    return *std::ranges::max_element(points, {},
                                     [&](const Vec3& point) { return (point - from).squaredNorm(); });
}

/// Kasa's least-squares circle, in the plane of the area that the points enclose.
Loop fit_loop(const std::vector<Vec3>& points) {
    const Vec3 mean = mean_of(points);
    Loop loop{.centre = mean};
    Vec3 area = (points.back() - mean).cross(points.front() - mean);
    for (std::size_t i = 1; i < points.size(); ++i) area += (points[i - 1] - mean).cross(points[i] - mean);
    if (area.norm() < 1e-6) return loop;
    loop.normal = area.normalized();

    const Vec3 u = loop.normal.unitOrthogonal();
    const Vec3 v = loop.normal.cross(u);
    Eigen::Matrix2d moments = Eigen::Matrix2d::Zero();
    Vec2 pull = Vec2::Zero();
    for (const Vec3& point : points) {
        const Vec2 flat(u.dot(point - mean), v.dot(point - mean));
        moments += flat * flat.transpose();
        pull += flat * flat.squaredNorm() / 2;
    }
    if (moments.determinant() < 1e-14) return loop;
    const Vec2 offset = moments.inverse() * pull;
    loop.centre += offset.x() * u + offset.y() * v;

    double squares = 0;
    double travel = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double radius = (points[i] - loop.centre).cross(loop.normal).norm();
        loop.radius += radius / double(points.size());
        squares += radius * radius / double(points.size());
        if (i > 0)
            travel +=
                std::abs(angle_about(loop.normal, points[i - 1] - loop.centre, points[i] - loop.centre));
    }
    loop.sweep = std::max(0.0, winding(points, loop.centre, loop.normal));
    const double spread = std::sqrt(std::max(0.0, squares - loop.radius * loop.radius)) / loop.radius;
    loop.roundness = std::max(0.0, (1 - spread) * loop.sweep / std::max(travel, 1e-9));
    return loop;
}

/// Douglas-Peucker, by distance to the segment, so that doubling back along a line counts.
void find_corners(const std::vector<Vec3>& points, int from, int to, double tolerance,
                  std::vector<int>& corners) {
    const scene::Curve chord({points[from], points[to]});
    int worst = -1;
    double greatest = tolerance;
    for (int i = from + 1; i < to; ++i) {
        const double miss = chord.nearest(points[i]).distance;
        if (miss > greatest + 1e-9) {
            greatest = miss;
            worst = i;
        }
    }
    if (worst < 0) return corners.push_back(to);
    find_corners(points, from, worst, tolerance, corners);
    find_corners(points, worst, to, tolerance, corners);
}

Zigzag find_zigzag(const std::vector<Vec3>& points, const std::vector<int>& corners) {
    // A bend is a run of corners that turn the same way.
    struct Bend {
        Vec3 axis;
        double angle = 0;
        bool sharp = false;
    };
    std::vector<Bend> bends;
    int cusps = 0;
    double upright = 0;
    for (std::size_t k = 1; k + 1 < corners.size(); ++k) {
        const int i = corners[k];
        const Vec3 in = (points[i] - points[corners[k - 1]]).normalized();
        const Vec3 out = (points[corners[k + 1]] - points[i]).normalized();
        const double angle = angle_between(in, out);
        if (bends.empty() || bends.back().axis.dot(in.cross(out)) <= 0) bends.push_back({in.cross(out)});
        bends.back().angle += angle;

        constexpr int close_by = outline_gaps / 25;
        const Vec3& before = points[std::max(i - close_by, 0)];
        const Vec3& after = points[std::min(i + close_by, int(points.size()) - 1)];
        bends.back().sharp |= angle_between(points[i] - before, after - points[i]) > radians(55);
        cusps += angle > radians(135) ? 1 : 0;
        upright += std::pow(out.y() - in.y(), 2) - scene::level(out - in).squaredNorm();
    }
    std::erase_if(bends, [](const Bend& bend) { return bend.angle < radians(55); });
    int swings = bends.empty() ? 0 : 1;
    for (std::size_t k = 1; k < bends.size(); ++k) swings += bends[k].axis.dot(bends[k - 1].axis) < 0 ? 1 : 0;
    // Two smooth bends are an S, which is a curve to follow.
    if (swings == 2 && std::ranges::count(bends, true, &Bend::sharp) < 2) swings = 0;
    return {std::max(swings, cusps), upright > 0};
}

int count_loops(const std::vector<Vec3>& points, const std::vector<int>& corners, double extent) {
    Vec3 travel = scene::level(points.back() - points.front());
    if (travel.norm() < 0.05 * extent) travel = scene::level(points[points.size() / 4] - points.front());
    if (travel.norm() < 1e-6) return 0;
    travel.normalize();
    const Vec3 rolling = Vec3::UnitY().cross(travel);
    double turning = 0;
    double backward = 0;
    for (std::size_t k = 1; k + 1 < corners.size(); ++k) {
        const Vec3 out = points[corners[k + 1]] - points[corners[k]];
        turning += angle_about(rolling, points[corners[k]] - points[corners[k - 1]], out);
        backward += std::max(0.0, -out.dot(travel));
    }
    constexpr double plain_arch = radians(140);
    return backward < 0.03 * extent ? 0 : int(std::lround((turning - plain_arch) / (2 * pi)));
}

}  // namespace

double winding(const std::vector<Vec3>& points, const Vec3& centre, const Vec3& axis) {
    // The angle of the last point less that of the first, and a whole turn for each crossing of the seam
    // between.
    const Vec3 u = axis.unitOrthogonal();
    const Vec3 v = axis.cross(u);
    std::optional<Vec2> first;
    Vec2 last = Vec2::Zero();
    int turns = 0;
    for (const Vec3& point : points) {
        const Vec2 now(u.dot(point - centre), v.dot(point - centre) + 0.0);
        if (now.isZero(0)) continue;
        const double sense = last.x() * now.y() - last.y() * now.x();
        if (last.y() >= 0 && now.y() < 0 && sense > 0) ++turns;
        if (last.y() < 0 && now.y() >= 0 && sense < 0) --turns;
        if (!first) first = now;
        last = now;
    }
    return first ? std::atan2(last.y(), last.x()) - std::atan2(first->y(), first->x()) + 2 * pi * turns : 0;
}

Shape shape_of(const scene::Curve& curve) {
    std::vector<Vec3> outline(outline_gaps + 1);
    for (int i = 0; i <= outline_gaps; ++i) outline[i] = curve.at(double(i) / outline_gaps);
    Shape shape{.outline = scene::Curve(outline), .top = curve.front().y(), .loop = fit_loop(outline)};
    for (const Vec3& point : curve.points()) shape.top = std::max(shape.top, point.y());
    const Vec3 edge = farthest(outline, curve.front());
    shape.extent = (farthest(outline, edge) - edge).norm();

    const auto corners = [&](double tolerance) {
        std::vector<int> found{0};
        find_corners(outline, 0, outline_gaps, std::max(tolerance * shape.extent, 0.008), found);
        return found;
    };
    shape.zigzag = find_zigzag(outline, corners(0.045));
    shape.loops = count_loops(outline, corners(0.02), shape.extent);
    return shape;
}

}  // namespace cueline::grammar
