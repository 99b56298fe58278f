// The tree of a glTF file's scene.
#pragma once

#include "motionlib/formats/gltf/document.h"
#include "motionlib/import/model.h"

namespace cueline::motionlib::gltf {

/// A node's place on its parent.
struct Placement {
    Vec3 position = Vec3::Zero();
    Quat rotation = Quat::Identity();
    Vec3 scale = Vec3::Ones();

    Transform transform() const { return Eigen::Translation3d(position) * rotation * Eigen::Scaling(scale); }
};

/// Throws Fault.
Placement placement_of(const tinygltf::Node& node);

/// Where the file's nodes are among the model's.
struct NodeNumbers {
    std::vector<int> of_node;  ///< -1 for one that is not in the scene
    std::vector<std::pair<int, int>>
        shown;  ///< the file's number and the model's, of each whose mesh is seen
};

/// Adds the file's scene under a root that has that name. Throws Fault.
NodeNumbers add_nodes(const Document& document, const std::string& root_name, Model& model);

}  // namespace cueline::motionlib::gltf
