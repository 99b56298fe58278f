// Finds a model's fingers, eyes and jaw.
#pragma once

#include "motionlib/body/extras.h"
#include "motionlib/import/humanoid.h"

namespace cueline::motionlib {

/// What drives each node that is such a bone. A phalanx is in the file's units.
std::map<int, decltype(Extra::drive)> small_bones_of(const Model& model, const Humanoid& humanoid);

}  // namespace cueline::motionlib
