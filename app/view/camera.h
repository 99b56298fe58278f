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

/// Of a view in perspective. At a right angle, a camera that is set up from it would have no yaw.
inline constexpr double steepest_pitch = scene::radians(89);

struct Camera {
    Vec3 focus{0, 0.8, 0};
    double yaw = scene::radians(14);            ///< of the way from the focus to the eye
    double pitch = scene::radians(20);          ///< positive looks down
    double distance = 9;                        ///< metres
    Vec2 size{1280, 720};                       ///< pixels
    double field_of_view = scene::radians(30);  ///< top to bottom
    /// Its rays are parallel. All is then as large as it would be at the focus, and nothing is behind the
    /// eye.
    bool is_orthographic = false;
    double roll = 0;  ///< radians; positive leans it to its right

    /// Metres before the focus from which an orthographic camera sees.
    static constexpr double orthographic_reach = 300;

    /// The same view from straight above, orthographic, with +X to the right.
    Camera in_plan() const;

    /// The nearest view that a real lens could have.
    Camera in_perspective() const;

    Vec3 eye() const { return focus - distance * forward(); }
    Vec3 forward() const { return -std::cos(pitch) * scene::ahead(yaw) - std::sin(pitch) * Vec3::UnitY(); }
    Vec3 right() const {
        const Vec3 level = scene::ahead(yaw + scene::pi / 2);
        return roll == 0 ? level : Vec3(std::cos(roll) * level - std::sin(roll) * level.cross(forward()));
    }
    Vec3 up() const { return right().cross(forward()); }

    double depth(const Vec3& point) const { return forward().dot(point - eye()); }
    double metres_per_pixel(const Vec3& point) const;

    /// Whether anything within `radius` metres of the point may be in the picture.
    bool sees(const Vec3& point, double radius) const {
        const Vec3 offset = point - eye();
        const Vec2 across(std::abs(offset.dot(right())), std::abs(offset.dot(up())));
        return (is_orthographic || depth(point) > -radius) &&
               (across.array() - radius < size.array() / 2 * metres_per_pixel(point + radius * forward()))
                   .all();
    }

    /// To be shown.
    bool is_too_near(const Vec3& point) const { return !is_orthographic && depth(point) < 0.2 * distance; }

    /// Back along the line of sight: to the eye, or in an orthographic view, to well in front of the set.
    Vec3 toward_the_eye(const Vec3& point) const;

    /// A point behind the camera lands far outside the picture.
    Vec2 project(const Vec3& point) const;
    Ray ray(const Vec2& pixel) const;
    Vec3 at_depth(const Vec2& pixel, double depth) const;

    /// Moves the focus and the distance so that all of `points` fill this share of the picture.
    void frame(std::span<const Vec3> points, double fill = 0.82);

    bool operator==(const Camera&) const = default;
};

}  // namespace cueline::view
