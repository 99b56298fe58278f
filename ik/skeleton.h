// Skeletons, poses and forward kinematics. Lengths are metres and angles radians.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <Eigen/Core>
#include <Eigen/Geometry>

namespace cueline::ik {

using Vec3 = Eigen::Vector3d;
using Quat = Eigen::Quaterniond;

/// One way in which a joint turns.
struct Axis {
    Vec3 direction = Vec3::UnitX();  ///< unit; in the joint's frame, as the axes before it have turned it
    double least = 0;
    double greatest = 0;
};

struct Joint {
    std::string name;
    int parent = -1;                  ///< an earlier joint, or -1 for the root
    Vec3 offset = Vec3::Zero();       ///< from the parent, at rest
    std::vector<Axis> axes;           ///< the joint's rotation is the product of a turn about each, in order
    double mass = 0;                  ///< the share of the body's weight that this joint carries
    Vec3 mass_centre = Vec3::Zero();  ///< where that weight is, in the joint's frame
    bool end_site = false;            ///< the tip of a chain: it has a place but never turns
};

/// At rest, every joint's frame is parallel to the world's.
struct Skeleton {
    std::vector<Joint> joints;
};

struct Pose {
    Vec3 root = Vec3::Zero();     ///< world position of the first joint
    std::vector<Quat> rotations;  ///< one for each joint, relative to its parent
    std::vector<Vec3> shifts;     ///< one to add to each joint's offset, or none

    Vec3 shift(std::size_t joint) const { return shifts.empty() ? Vec3::Zero() : shifts[joint]; }
};

/// A joint's place and orientation in the world.
struct Frame {
    Vec3 position = Vec3::Zero();
    Quat rotation = Quat::Identity();

    Vec3 operator*(const Vec3& local) const { return position + rotation * local; }
    Frame operator*(const Frame& local) const { return {*this * local.position, rotation * local.rotation}; }
    Frame inverse() const { return {rotation.conjugate() * -position, rotation.conjugate()}; }
};

/// `share` of the way from `a` to `b`.
Frame between(const Frame& a, const Frame& b, double share);

Pose rest_pose(const Skeleton& skeleton);

/// Fills `frames`, which has one entry for each joint.
void forward_kinematics(const Skeleton& skeleton, const Pose& pose, std::span<Frame> frames);
std::vector<Frame> forward_kinematics(const Skeleton& skeleton, const Pose& pose);

}  // namespace cueline::ik
