// A camera that orbits a point. Pixels run right and down from the picture's top left corner.
#pragma once

#include <optional>
#include <span>

#include "scene/geometry.h"

namespace cueline::view {

using scene::Vec2;
using scene::Vec3;

struct Ray {
    Vec3 origin;
    Vec3 direction;  ///< unit

    /// None if the plane is behind, or so nearly edge-on that the hit would be out of sight.
    std::optional<Vec3> hit(const Vec3& point_on_plane, const Vec3& normal) const;
    std::optional<Vec3> hit_floor(double height = 0) const { return hit({0, height, 0}, Vec3::UnitY()); }
};

struct Camera {
    Vec3 focus{0, 0.8, 0};
    double yaw = scene::radians(14);            ///< of the way from the focus to the eye
    double pitch = scene::radians(20);          ///< positive looks down
    double distance = 9;                        ///< metres
    Vec2 size{1280, 720};                       ///< pixels
    double field_of_view = scene::radians(30);  ///< top to bottom

    Vec3 eye() const { return focus - distance * forward(); }
    Vec3 forward() const { return -std::cos(pitch) * scene::ahead(yaw) - std::sin(pitch) * Vec3::UnitY(); }
    Vec3 right() const { return scene::ahead(yaw + scene::pi / 2); }
    Vec3 up() const { return right().cross(forward()); }

    double depth(const Vec3& point) const { return forward().dot(point - eye()); }
    bool is_too_near(const Vec3& point) const { return depth(point) < 0.2 * distance; }  ///< to be shown
    double metres_per_pixel(const Vec3& point) const;

    /// A point behind the camera lands far outside the picture.
    Vec2 project(const Vec3& point) const;
    Ray ray(const Vec2& pixel) const;
    Vec3 at_depth(const Vec2& pixel, double depth) const;

    /// Moves the focus and the distance so that all of `points` fill this share of the picture.
    void frame(std::span<const Vec3> points, double fill = 0.82);
};

}  // namespace cueline::view
