// From a glTF primitive to a mesh.
#pragma once

#include "motionlib/formats/gltf/accessors.h"
#include "motionlib/formats/gltf/materials.h"

namespace cueline::motionlib::gltf {

struct Sources {
    const Document& document;
    Buffers& buffers;
    Accessors& accessors;
    Materials& materials;
    std::function<void(std::string_view)> warn;
};

/// What a node and its mesh say of each of their primitives.
struct Wearing {
    std::vector<std::string> morph_names;
    std::vector<double> morph_weights;  ///< at rest
    std::size_t joints = 0;             ///< of its skin, if it has one
};

/// With the morphs' weights applied. Its skin weights are as the file has them, and may not sum to 1. It has
/// no triangles if the primitive is of points or lines. Throws Fault.
scene::Mesh read_primitive(const Sources& sources, const tinygltf::Primitive& primitive,
                           const Wearing& wearing);

}  // namespace cueline::motionlib::gltf
