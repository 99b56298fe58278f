// Lets a limb of one bone bend where a knee or an elbow was made up for it.
#pragma once

#include "motionlib/import/humanoid.h"

namespace cueline::motionlib {

/// Cuts each such limb across, on both sides of the joint, and gives what lies beyond to a new node.
/// `meshes` are in the humanoid's pose and axes. `roles` has the role of each node that their skins count,
/// and gains the new ones.
void bend_stiff_limbs(const Humanoid& humanoid, scene::Meshes& meshes, std::vector<int>& roles);

}  // namespace cueline::motionlib
