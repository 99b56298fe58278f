// What is seen of a body, and how it follows the joints.
#pragma once

#include "motionlib/body/body.h"
#include "scene/mesh.h"

namespace cueline::motionlib {

struct Skin {
    scene::Meshes meshes;  ///< in the pose in which they were bound, which need not be a T-pose
    /// Joints that go on from the body's own and never turn, such as fingers.
    std::vector<ik::Joint> extras;
    std::vector<ik::Frame> bind;                    ///< of each joint in that pose, extras included
    std::array<std::string, joint::count> sources;  ///< what the model called each role, if it had it
};

/// Its model's, or else a mannequin made to its measure.
std::shared_ptr<const Skin> skin_of(const Body& body);

class PosedSkin {
public:
    PosedSkin(const Skin& skin, const ik::Skeleton& skeleton, const ik::Pose& pose);

    /// Writes x, y and z for each vertex of one of the skin's meshes.
    void deform(const scene::Mesh& mesh, std::span<float> positions, std::span<float> normals) const;

private:
    using Move = Eigen::Matrix<float, 3, 4>;
    std::vector<Move> moves_;
};

}  // namespace cueline::motionlib
