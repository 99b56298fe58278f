// Faults that leave a file readable, and what is seen of it wrong. Each is a warning that names the file.
#pragma once

#include "motionlib/import/humanoid.h"

namespace cueline::motionlib {

/// That its meshes have no size.
std::vector<std::string> doubts_about(const Model& model);

/// That a limb tears, or that a clip is upside down.
std::vector<std::string> doubts_about(const Model& model, const Humanoid& humanoid);

}  // namespace cueline::motionlib
