// Where the nodes of an FBX file are, and how they move. Each version of Assimp gets some of that wrong: 5.2
// applies a pre-rotation twice, 5.4 binds skins in another space, later ones drop the unit, and none tells
// what is hidden. So Assimp is left only the meshes, their weights and their materials.
#pragma once

#include "motionlib/import/model.h"

namespace cueline::motionlib {

/// `model` is what Assimp made of `bytes` without nodes for pivots, under a first node of our own. This gives
/// it its rest pose in metres with Y up, its bones' offsets and its clips, and takes out the meshes that are
/// hidden. Throws FileError.
void apply_fbx_rig(std::string_view bytes, const std::string& file, Model& model);

}  // namespace cueline::motionlib
