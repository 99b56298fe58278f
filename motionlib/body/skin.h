// What is seen of a body, and how it follows the joints and the face.
#pragma once

#include <map>

#include "motionlib/body/extras.h"
#include "scene/mesh.h"

namespace cueline::motionlib {

struct Skin {
    scene::Meshes meshes;  ///< in the pose in which they were bound, which need not be a T-pose
    std::vector<Extra> extras;
    std::vector<ik::Frame> bind;                    ///< of each joint in that pose, extras included
    std::array<std::string, joint::count> sources;  ///< what the model called each role, if it had it
    /// For each morph of the meshes, by name: how much of it each feature of a face gives.
    std::map<std::string, scene::Face> morphs;
    std::vector<int> joints_of_nodes;  ///< for each node of the model, the joint that carries its vertices
    Eigen::Affine3d from_model = Eigen::Affine3d::Identity();  ///< from the model's space to that of `bind`

    double weight_of(const std::string& morph, const scene::Face& face) const {
        return std::clamp(morphs.at(morph).weights.dot(face.weights), 0.0, 1.0);
    }
};

/// It refers to the skin.
class PosedSkin {
public:
    PosedSkin(const Skin& skin, const Body& body, const ik::Pose& pose, const Expression& expression = {});

    /// Writes x, y and z for each vertex of one of the skin's meshes.
    void deform(const scene::Mesh& mesh, std::span<float> positions, std::span<float> normals) const;

private:
    using Move = Eigen::Matrix<float, 3, 4>;
    const Skin& skin_;
    scene::Face face_;
    std::vector<Move> moves_;
};

}  // namespace cueline::motionlib
