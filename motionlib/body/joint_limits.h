// How far each joint turns. The limits are those of the skeleton's axes, which are the same for every body.
#pragma once

#include "motionlib/body/controls.h"

namespace cueline::motionlib {

/// Radians about each of the joint's axes, in order, whatever their limits. What no axis can give is left
/// out.
std::array<double, 3> angles_of(int joint, const Quat& rotation);

/// The rotation, or as much of it as the joint allows. A limit that `usual` is past is moved out to it, since
/// a recorded motion may go further than the limits do. It changes smoothly with both.
Quat within_limits(int joint, const Quat& rotation, const Quat& usual = Quat::Identity());

/// As much of a turn about the parent's axes as the joint can make, starting from `rotation`.
Euler turn_within_limits(int joint, const Quat& rotation, const Euler& turn);

}  // namespace cueline::motionlib
