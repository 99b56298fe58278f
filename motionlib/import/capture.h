#pragma once

#include "motionlib/import/humanoid.h"
#include "motionlib/playback/footage.h"

namespace cueline::motionlib {

/// Retargets a recording to the standard body, by the length of the legs, on a floor at y = 0. Hips and feet
/// keep their places; trunk, head and arms keep their angles.
Footage capture(const Model& model, const Humanoid& humanoid, const Model::Recording& recording);

}  // namespace cueline::motionlib
