// The leaves of a door or a window, which Sweet Home 3D's models mark by the names of their groups.
#pragma once

#include "scene/set.h"

namespace cueline::director::furniture {

/// Shares the meshes among the frame and the leaves, and gives the kind a hinge at the outer edge of each. A
/// door that marks none is all leaf.
scene::PropLook fit_leaves(scene::Meshes meshes, scene::Kind& kind);

}  // namespace cueline::director::furniture
