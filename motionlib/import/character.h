#pragma once

#include "motionlib/import/humanoid.h"

namespace cueline::motionlib {

/// The built-in skeleton with the model's proportions, `height` metres tall, wearing the model's meshes. So
/// every skill works on it as it is, and nothing is retargeted while it plays. Throws FileError.
Body make_character(const Model& model, const Humanoid& humanoid, double height);

/// From the soles to the crown, in the file's units.
double height_of(const Model& model, const Humanoid& humanoid);

}  // namespace cueline::motionlib
