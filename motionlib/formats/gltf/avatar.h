// What a VRM file of version 0 or 1, or a VRM animation, says beyond glTF.
#pragma once

#include "motionlib/formats/gltf/nodes.h"

namespace cueline::motionlib::gltf {

/// Gives the model the file's map of roles, and a morph for each of its expressions in place of those that
/// they are mixed from. It does nothing with any other file. Throws Fault or Json::exception.
void apply_avatar(const Document& document, const NodeNumbers& numbers, Model& model);

}  // namespace cueline::motionlib::gltf
