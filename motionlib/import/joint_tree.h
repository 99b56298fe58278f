// A model's joints in one pose, with what each carries: the evidence from which roles are told.
#pragma once

#include "motionlib/import/joint_names.h"
#include "motionlib/import/model.h"

namespace cueline::motionlib {

/// The shoulder or hip, the elbow or knee, and the wrist or ankle, as nodes; -1 where there is none.
using LimbNodes = std::array<int, 3>;

struct JointTree {
    struct Joint {
        int parent = -1;  ///< pivots are passed over
        std::vector<int> children;
        NameReading name;
        Vec3 place = Vec3::Zero();
        double load = 0;             ///< the weights of the vertices that it carries itself
        double load_below = 0;       ///< and with all that hangs from it
        Vec3 moment = Vec3::Zero();  ///< of the latter: their weighted places, summed
    };

    JointTree(const Model& model, const NodePoses& poses);

    const Joint& operator[](int node) const { return joints[node]; }
    double distance(int a, int b) const { return (joints[a].place - joints[b].place).norm(); }

    /// Robots turn about one axis at a time, with several joints in one place.
    bool coincide(int a, int b) const { return distance(a, b) <= 0.002 * size; }

    /// From just below `top` down to `bottom`. Empty unless the one is under the other.
    std::vector<int> chain(int top, int bottom) const;

    /// The middle of what hangs from a joint: its vertices, or else its joints.
    Vec3 middle_below(int node) const;

    const Model& model;
    std::vector<Joint> joints;  ///< one for each node
    std::vector<int> numbers;   ///< of those that are joints
    double size = 0;            ///< across all of them
};

/// Two legs and two arms, from the skeleton's shape alone. The first of each pair are on one side, but that
/// may be either.
struct FourLimbs {
    std::array<LimbNodes, 2> legs;
    std::array<LimbNodes, 2> arms;
};
std::optional<FourLimbs> limbs_by_shape(const JointTree& tree);

}  // namespace cueline::motionlib
