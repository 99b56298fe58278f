// Curve::fit: choose knots among a stroke's points, and join them with cubic Bezier segments.
#include <algorithm>
#include <array>

#include "scene/curve.h"

namespace cueline::scene {
namespace {

constexpr double corner_angle = radians(76);  // a sharper change of direction at a knot stays a corner
constexpr int most_refinements = 12;

using Bezier = std::array<Vec3, 4>;

Vec3 point_on(const Bezier& b, double u) {
    const double v = 1 - u;
    return v * v * v * b[0] + 3 * v * v * u * b[1] + 3 * v * u * u * b[2] + u * u * u * b[3];
}

/// The handle that leaves a knot along `chord`, given the chord that arrives there.
Vec3 handle(const Vec3& arriving, const Vec3& chord) {
    const double before = arriving.norm();
    const double after = chord.norm();
    if (before == 0 || after == 0 || arriving.dot(chord) < std::cos(corner_angle) * before * after)
        return chord / 3;

    Vec3 tangent = (arriving / before + chord / after).normalized();
    // Never overshoot in height: a path must not dip through the floor on its way into an arch.
    const double steepest = 3 * std::min(std::abs(arriving.y()) / before, std::abs(chord.y()) / after);
    tangent.y() = arriving.y() * chord.y() <= 0 ? 0 : std::clamp(tangent.y(), -steepest, steepest);
    return tangent * std::min(after, 2 * before) / 3;
}

Bezier segment(const std::vector<Vec3>& points, const std::vector<std::size_t>& knots, std::size_t k) {
    const Vec3& from = points[knots[k]];
    const Vec3& to = points[knots[k + 1]];
    const Vec3 before = k > 0 ? points[knots[k - 1]] : from;
    const Vec3 after = k + 2 < knots.size() ? points[knots[k + 2]] : to;
    return {from, from + handle(from - before, to - from), to + handle(to - after, from - to), to};
}

/// Appends points of `bezier`, after its first, close enough that the chords stay within `tolerance`.
void flatten(const Bezier& bezier, double tolerance, std::vector<Vec3>& points) {
    const double bend = std::max((bezier[0] - 2 * bezier[1] + bezier[2]).norm(),
                                 (bezier[1] - 2 * bezier[2] + bezier[3]).norm());
    const int count = int(std::clamp(std::ceil(std::sqrt(0.75 * bend / tolerance) - 1e-6), 1.0, 64.0));
    for (int i = 1; i <= count; ++i) points.push_back(point_on(bezier, double(i) / count));
}

/// The point strictly between `from` and `to` that is farthest from `curve`, if beyond `tolerance`; else
/// `from`.
std::size_t worst_miss(const std::vector<Vec3>& points, std::size_t from, std::size_t to, const Curve& curve,
                       double tolerance) {
    std::size_t worst = from;
    for (std::size_t i = from + 1; i < to; ++i) {
        const double miss = curve.nearest(points[i]).distance;
        if (miss > tolerance + 1e-9) {
            tolerance = miss;
            worst = i;
        }
    }
    return worst;
}

/// Douglas-Peucker: the points whose straight joins pass within `tolerance` of all the others.
std::vector<std::size_t> outline(const std::vector<Vec3>& points, double tolerance) {
    // Starting from stretches of bounded size keeps the worst case linear in the number of points.
    constexpr std::size_t longest_stretch = 512;
    std::vector<std::size_t> knots{0};
    std::vector<std::size_t> pending;
    while (knots.back() + 1 < points.size()) {
        if (pending.empty()) pending.push_back(std::min(knots.back() + longest_stretch, points.size() - 1));
        const Curve chord({points[knots.back()], points[pending.back()]});
        const std::size_t worst = worst_miss(points, knots.back(), pending.back(), chord, tolerance);
        if (worst == knots.back()) {
            knots.push_back(pending.back());
            pending.pop_back();
        } else {
            pending.push_back(worst);
        }
    }
    return knots;
}

}  // namespace

Curve Curve::fit(std::span<const Vec3> input, double tolerance) {
    Curve drawn(std::vector<Vec3>(input.begin(), input.end()));
    const std::vector<Vec3>& points = drawn.points();
    if (points.size() < 3) return drawn;

    std::vector<std::size_t> knots = outline(points, tolerance);
    std::vector<Vec3> flat;
    for (int round = 0; round < most_refinements; ++round) {
        std::vector<std::size_t> finer{0};
        flat = {points.front()};
        for (std::size_t k = 0; k + 1 < knots.size(); ++k) {
            std::vector<Vec3> piece{points[knots[k]]};
            flatten(segment(points, knots, k), tolerance / 6, piece);
            const std::size_t worst = worst_miss(points, knots[k], knots[k + 1], Curve(piece), tolerance);
            if (worst != knots[k]) finer.push_back(worst);
            finer.push_back(knots[k + 1]);
            flat.insert(flat.end(), piece.begin(), piece.end());
        }
        if (finer.size() == knots.size()) break;
        knots = std::move(finer);
    }
    return Curve(flat);
}

}  // namespace cueline::scene
