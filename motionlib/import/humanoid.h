// A model understood as a body: which way is up, and how each of its bones lies beside the built-in body's.
// Characters and clips are both made from this.
#pragma once

#include "motionlib/import/joint_map.h"

namespace cueline::motionlib {

struct Humanoid {
    JointMap map;
    NodePoses pose;  ///< the one that all else here is of: the bind pose, if there is one
    /// From the file's axes to ours, in which the body stands along Y and faces +Z.
    Quat axes = Quat::Identity();
    /// False if the file's own pose is no body's, as in some recordings. `pose` is then a recorded one.
    bool has_rest = true;

    // For each role, made up or not; in our axes and the file's units.
    std::array<int, joint::count> carriers{};  ///< the node that it moves with
    std::array<Vec3, joint::count> places;
    std::array<Quat, joint::count> turns;  ///< from the T-pose to this one

    double bone(int role) const { return (places[role + 1] - places[role]).norm(); }
    double leg() const;

    /// Radians by which the arms are below level: 0 in a T-pose, about 45 degrees in an A-pose.
    double arm_drop() const;
};

/// Throws FileError for a model that is none, with the roles that were not found.
Humanoid humanoid_of(const Model& model, const scene::JointNames& corrections = {});

/// Why a model whose map lacks roles is no humanoid.
std::string lack_of(const Model& model, const JointMap& map);

/// The axis of the file that `direction` is near, or else `direction` itself.
Vec3 snapped(const Vec3& direction, double within);

}  // namespace cueline::motionlib
