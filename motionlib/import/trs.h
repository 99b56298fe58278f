#pragma once

#include "ik/skeleton.h"
#include "motionlib/import/model.h"

namespace cueline::motionlib {

/// A transform in the parts that files keep: it scales, then turns, then moves.
struct Trs {
    ik::Frame frame;
    Vec3 scale = Vec3::Ones();

    /// One that mirrors has a negative scale on every axis. Shear is lost.
    static Trs of(const Transform& transform) {
        const double sign = transform.linear().determinant() < 0 ? -1 : 1;
        return {{transform.translation(), rotation_in(transform)},
                sign * transform.linear().colwise().norm().transpose()};
    }

    Transform transform() const {
        return Eigen::Translation3d(frame.position) * frame.rotation * Eigen::Scaling(scale);
    }
};

}  // namespace cueline::motionlib
