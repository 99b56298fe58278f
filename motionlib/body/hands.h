// Between the shape of a hand and the bones of its fingers. All is in the frame of the left hand, whose
// fingers point along X, with the palm down and the thumb toward +Z.
#pragma once

#include "motionlib/body/extras.h"

namespace cueline::motionlib {

/// From X to where that bone of a finger points.
Quat phalanx_turn(const scene::HandShape& shape, Finger finger, int segment);

/// From X to `direction`: down, and then round toward the thumb.
Quat turn_along(const Vec3& direction);

/// The shape that comes nearest to having the bones point as they do. It spreads no fingers.
scene::HandShape shape_with(std::span<const Phalanx> bones);

/// The shape in which finger_bones() are at rest.
inline const scene::HandShape splayed_hand(-1, -1, -1, 1);

/// Mixamo's name for it, such as "RightHandIndex1".
std::string name_of(const Phalanx& bone);

/// A generated hand's, finger by finger. `first` is the number that the first of them is to have.
std::vector<Extra> finger_bones(const Body& body, Side side, int first);

}  // namespace cueline::motionlib
