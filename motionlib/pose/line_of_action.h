// Bends a body, or one of its limbs, to follow a line that is drawn through it.
#pragma once

#include "motionlib/pose/pose_keys.h"
#include "scene/curve.h"

namespace cueline::motionlib {

struct LineOfAction {
    int root = joint::hips;  ///< the hips for the whole body, or else the first joint of an arm or a leg
    /// In the world, toward the head or the limb's end. Only its shape counts, since the feet and the root of
    /// a limb stay where they are.
    scene::Curve curve;
    Vec3 normal = Vec3::UnitZ();  ///< a unit, square to the picture
};

/// An actor at one moment.
struct Sitter {
    const Body& body;
    ik::Pose pose;  ///< with all that `keys` do to it
    const PoseKeys& keys;
    double time = 0;
    bool stands_still = false;  ///< or else the hips stay where the posture or the gait has them
};

/// What a key of the whole body has to hold at that moment. All that the line does not move stays as it is.
/// Joints keep within their limits, feet stay planted, and one who stands keeps their weight over them.
WholePose bent_along(const LineOfAction& line, const Sitter& sitter);

}  // namespace cueline::motionlib
