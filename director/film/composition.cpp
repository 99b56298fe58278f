#include "director/film/composition.h"

#include <algorithm>

namespace cueline::director::filming {
namespace {

constexpr int rounds_of_aiming = 3;
constexpr double least_depth = 0.15;  // metres; what is nearer, or behind, counts as this near

/// Its rows are right, up and forward, for a camera that does not roll.
Eigen::Matrix3d axes_along(const Vec3& forward) {
    const Vec3 right = scene::ahead(scene::yaw_of(forward) - scene::pi / 2);
    Eigen::Matrix3d axes;
    axes << right.transpose(), right.cross(forward).transpose(), forward.transpose();
    return axes;
}

}  // namespace

Composition compose(const Vec3& eye, std::span<const Ball> subject, const Layout& layout,
                    const LeadRoom& lead, std::optional<double> spread) {
    Vec3 middle = Vec3::Zero();
    for (const Ball& ball : subject) middle += ball.centre / double(subject.size());
    const double distance = std::max((middle - eye).norm(), least_depth);
    Vec3 forward = (middle - eye).isZero() ? Vec3::UnitZ() : (middle - eye).normalized();

    // Turning the camera changes the perspective a little, so it is aimed again from what it then sees.
    Composition result;
    for (int round = 0; round < rounds_of_aiming; ++round) {
        const Eigen::Matrix3d axes = axes_along(forward);
        Eigen::AlignedBox2d seen;
        for (const Ball& ball : subject) {
            const Vec3 local = axes * (ball.centre - eye);
            const double depth = std::max(local.z(), least_depth);
            seen.extend((local.head<2>() - Vec2::Constant(ball.radius)) / depth);
            seen.extend((local.head<2>() + Vec2::Constant(ball.radius)) / depth);
        }
        const Vec2 half = seen.sizes() / 2;
        result.spread =
            std::max(half.x() / layout.side, 2 * half.y() * layout.aspect / (layout.top - layout.bottom));
        result.least_spread = std::min(result.spread, 1.1 * std::max(half.x(), half.y() * layout.aspect));

        // From here on, places are on the plane one metre ahead.
        const double width = spread.value_or(result.spread);
        const double height = width / layout.aspect;
        const double slack = std::max(0.0, layout.side * width - half.x());
        const Vec3 leader = axes * (lead.point - eye);
        const double from_leader = seen.center().x() - leader.x() / std::max(leader.z(), least_depth);
        const double hung = std::max(layout.top, 0.85) * height - half.y();
        const Vec2 wanted(lead.x == 0 ? 0 : std::clamp(lead.x * width + from_leader, -slack, slack),
                          layout.hangs ? hung : std::min(hung, (layout.top + layout.bottom) / 2 * height));
        const Vec2 turn = seen.center() - wanted;
        forward = (axes.transpose() * Vec3(turn.x(), turn.y(), 1)).normalized();
    }
    result.target = eye + distance * forward;
    return result;
}

double distance_to_fit(std::span<const Ball> subject, const Vec3& centre, const Vec3& back,
                       const Layout& layout, double spread) {
    // Each edge of the layout is a plane through the eye, which is drawn back until all is inside both of a
    // pair.
    const Eigen::Matrix3d axes = axes_along(-back);
    const Eigen::Array2d slope(layout.side * spread,
                               (layout.top - layout.bottom) / 2 * spread / layout.aspect);
    Eigen::Array2d high = Eigen::Array2d::Constant(-HUGE_VAL);
    Eigen::Array2d low = Eigen::Array2d::Constant(HUGE_VAL);
    for (const Ball& ball : subject) {
        const Vec3 local = axes * (ball.centre - centre);
        high = high.max(local.head<2>().array() + ball.radius - slope * local.z());
        low = low.min(local.head<2>().array() - ball.radius + slope * local.z());
    }
    return ((high - low) / (2 * slope)).maxCoeff();
}

}  // namespace cueline::director::filming
