// From a glTF animation to a recording, whose keys are all joined by straight lines.
#pragma once

#include "motionlib/formats/gltf/accessors.h"
#include "motionlib/formats/gltf/nodes.h"

namespace cueline::motionlib::gltf {

/// It starts when its first joint starts to turn. It has no channels if it moves only morphs, or nothing that
/// is in the scene. Throws Fault.
Model::Recording read_animation(const Document& document, const tinygltf::Animation& animation,
                                const NodeNumbers& numbers, Accessors& accessors);

}  // namespace cueline::motionlib::gltf
