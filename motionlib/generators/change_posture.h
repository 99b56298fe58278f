#pragma once

#include "motionlib/playback/skill.h"
#include "motionlib/pose/postures.h"

namespace cueline::motionlib {

/// From the last of one chain of keys (see keys_to) to the last of another: back as far as they differ, and
/// on from there. The feet stay on the mark.
Skill change_posture(const Body& body, const Mark& mark, const std::vector<KeyPose>& from,
                     const std::vector<KeyPose>& to, double energy);

}  // namespace cueline::motionlib
