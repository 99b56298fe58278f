// How the pointer moves the camera.
#pragma once

#include <algorithm>

#include "app/view/camera.h"

namespace cueline::studio {

inline void orbit(view::Camera& camera, const scene::Vec2& pixels) {
    constexpr double radians_per_pixel = 0.006;
    if (pixels.isZero()) return;
    camera = camera.in_perspective();
    camera.yaw -= radians_per_pixel * pixels.x();
    camera.pitch = std::clamp(camera.pitch + radians_per_pixel * pixels.y(), std::min(camera.pitch, 0.0),
                              view::steepest_pitch);
}

inline void pan(view::Camera& camera, const scene::Vec2& pixels) {
    camera.focus +=
        (pixels.y() * camera.up() - pixels.x() * camera.right()) * camera.metres_per_pixel(camera.focus);
}

/// Closer by `factor`, keeping what is under `pixel` where it is.
inline void zoom(view::Camera& camera, const scene::Vec2& pixel, double factor) {
    const double distance = std::clamp(camera.distance / factor, 0.8, 5000.0);
    const scene::Vec3 fixed = camera.at_depth(pixel, camera.distance);
    camera.focus = fixed + (camera.focus - fixed) * distance / camera.distance;
    camera.distance = distance;
}

}  // namespace cueline::studio
