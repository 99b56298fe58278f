// From a model's recording to a clip that any body can play.
#pragma once

#include "motionlib/generators/clip.h"
#include "motionlib/import/humanoid.h"

namespace cueline::motionlib {

Clip make_clip(const Model& model, const Humanoid& humanoid, const Model::Recording& recording);

}  // namespace cueline::motionlib
