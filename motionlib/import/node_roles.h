// Which part of the body each of a model's nodes moves with.
#pragma once

#include "motionlib/import/humanoid.h"

namespace cueline::motionlib {

/// For each node its own role, or the nearest above it. One that hangs from none, or from the hips by way of
/// a control, goes with the part that it is nearest to.
std::vector<int> roles_of_nodes(const Model& model, const Humanoid& humanoid);

}  // namespace cueline::motionlib
