// From a model's recording to a clip that any body can play.
#pragma once

#include "motionlib/generators/clip.h"
#include "motionlib/import/humanoid.h"

namespace cueline::motionlib {

Clip make_clip(const Model& model, const Humanoid& humanoid, const Model::Recording& recording);

/// The clip that was made of that recording, as the rig plays it with every bone. None if it was recorded on
/// another rig.
std::optional<Clip> as_own_clip(const Clip& clip, const Model& model, const Model::Recording& recording,
                                const std::shared_ptr<const OwnRig>& rig);

}  // namespace cueline::motionlib
