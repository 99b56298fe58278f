// The angles by which a head or an arm is turned to something.
#pragma once

#include "motionlib/body/controls.h"
#include "scene/easing.h"

namespace cueline::motionlib {

/// The pitch and yaw of `way` from the forward direction of a frame. Straight behind, and very near by, the
/// yaw returns to 0 rather than leaping from one shoulder to the other.
inline Euler bearing(const Body& body, const Quat& frame, const Vec3& way) {
    const Vec3 local = frame.conjugate() * way;
    const double yaw = scene::yaw_of(local);
    const double across = scene::level(local).norm();
    return {std::atan2(-local.y(), across),
            yaw * scene::ease(across / body.scale, 0.05, 0.4) *
                scene::ease(std::abs(yaw), scene::pi, scene::radians(125)),
            0};
}

/// `angle`, easing into `limit`.
inline double within(double angle, double limit) {
    const double squared = angle * angle / (limit * limit);
    return angle / std::cbrt(std::sqrt(1 + squared * squared * squared));
}

}  // namespace cueline::motionlib
