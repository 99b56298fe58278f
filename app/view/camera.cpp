#include "app/view/camera.h"

#include <algorithm>

namespace cueline::view {
namespace {

constexpr double nearest_depth = 1e-3;  // metres
constexpr double farthest_hit = 400;

}  // namespace

std::optional<Vec3> Ray::hit(const Vec3& point_on_plane, const Vec3& normal) const {
    const double along = normal.dot(point_on_plane - origin) / normal.dot(direction);
    return along > 0 && along < farthest_hit ? std::optional<Vec3>(origin + along * direction) : std::nullopt;
}

Camera Camera::in_plan() const {
    Camera plan = *this;
    plan.yaw = 0;
    plan.pitch = scene::pi / 2;
    plan.is_orthographic = true;
    return plan;
}

Camera Camera::in_perspective() const {
    Camera lens = *this;
    if (is_orthographic) lens.pitch = std::min(pitch, steepest_pitch);
    lens.is_orthographic = false;
    return lens;
}

double Camera::metres_per_pixel(const Vec3& point) const {
    const double away = is_orthographic ? distance : std::max(depth(point), nearest_depth);
    return away * 2 * std::tan(field_of_view / 2) / size.y();
}

Vec3 Camera::toward_the_eye(const Vec3& point) const {
    return is_orthographic ? Vec3(-orthographic_reach / 10 * forward()) : Vec3(eye() - point);
}

Vec2 Camera::project(const Vec3& point) const {
    if (!is_orthographic && depth(point) < nearest_depth) return {-1e6, -1e6};
    return size / 2 + Vec2(right().dot(point - focus), -up().dot(point - focus)) / metres_per_pixel(point);
}

Ray Camera::ray(const Vec2& pixel) const {
    if (is_orthographic) return {at_depth(pixel, distance - orthographic_reach), forward()};
    return {eye(), (at_depth(pixel, 1) - eye()).normalized()};
}

Vec3 Camera::at_depth(const Vec2& pixel, double depth) const {
    const Vec3 centre = eye() + depth * forward();
    const Vec2 offset = (pixel - size / 2) * metres_per_pixel(centre);
    return centre + offset.x() * right() - offset.y() * up();
}

void Camera::frame(std::span<const Vec3> points, double fill) {
    if (points.empty()) return;
    Eigen::AlignedBox3d bounds;
    for (const Vec3& point : points) bounds.extend(point);
    focus = bounds.center();
    const Vec2 slope = Vec2(size.x() / size.y(), 1) * std::tan(field_of_view / 2) * fill;
    // Perspective puts the middle of the bounds off the middle of the picture, so centre and fit in turn.
    for (int round = 0; round < 4; ++round) {
        Eigen::AlignedBox2d seen;
        for (const Vec3& point : points) seen.extend(project(point));
        if (round > 0) focus = at_depth(seen.center(), distance);
        distance = 1;
        for (const Vec3& point : points) {
            const Vec3 offset = point - focus;
            const double back =
                std::max(std::abs(right().dot(offset)) / slope.x(), std::abs(up().dot(offset)) / slope.y());
            distance = std::max(distance, is_orthographic ? back : back - forward().dot(offset));
        }
    }
}

}  // namespace cueline::view
