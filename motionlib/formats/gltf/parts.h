// The meshes on a glTF file's nodes, with their skins and instances.
#pragma once

#include "motionlib/formats/gltf/nodes.h"
#include "motionlib/formats/gltf/primitives.h"

namespace cueline::motionlib::gltf {

/// One for each primitive that is seen. The model has its nodes already. Throws Fault.
void add_parts(const Sources& sources, const NodeNumbers& numbers, Model& model);

}  // namespace cueline::motionlib::gltf
