#include "ik/limb.h"

#include <algorithm>
#include <cmath>

namespace cueline::ik {
namespace {

constexpr double negligible = 1e-9;  // metres
constexpr double near_enough = 1e-3;

/// `distance`, bent smoothly so that it approaches `full` and never passes it.
double softened(double distance, double full, double softness) {
    const double zone = softness * full;
    const double excess = distance - (full - zone);
    if (excess <= 0) return distance;
    return zone > 0 ? full - zone * std::exp(-excess / zone) : full;
}

/// The part of `v` that is square to the unit vector `axis`, as a unit vector. Any, if there is none.
Vec3 square_to(const Vec3& axis, const Vec3& v) {
    const Vec3 rest = v - axis * axis.dot(v);
    return rest.norm() > negligible ? rest.normalized() : axis.unitOrthogonal();
}

}  // namespace

LimbSolution solve_limb(const LimbGoal& goal) {
    const double upper = goal.upper;
    const double lower = goal.lower;
    const Vec3 offset = goal.target - goal.root;
    const double wanted = offset.norm();
    const Vec3 along = wanted > negligible ? Vec3(offset / wanted) : Vec3(-Vec3::UnitY());
    const Vec3 outward = square_to(along, goal.pole);

    const double squares = upper * upper + lower * lower;
    const double folded = std::sqrt(std::max(0.0, squares + 2 * upper * lower * std::cos(goal.most_bend)));
    const double span = std::max(softened(wanted, upper + lower, goal.softness), folded);

    const double forward = span > negligible ? (span * span + upper * upper - lower * lower) / (2 * span) : 0;
    const double aside = std::sqrt(std::max(0.0, upper * upper - forward * forward));
    return {.middle = goal.root + forward * along + aside * outward,
            .end = goal.root + span * along,
            .hinge = outward.cross(along),
            .bend = upper * lower > 0 ? std::atan2(aside, forward) + std::atan2(aside, span - forward) : 0,
            .reached = std::abs(span - wanted) < near_enough};
}

}  // namespace cueline::ik
