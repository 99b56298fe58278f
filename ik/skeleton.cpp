#include "ik/skeleton.h"

namespace cueline::ik {

Frame between(const Frame& a, const Frame& b, double share) {
    return {a.position + share * (b.position - a.position), a.rotation.slerp(share, b.rotation)};
}

Pose rest_pose(const Skeleton& skeleton) {
    return {skeleton.joints.front().offset, std::vector<Quat>(skeleton.joints.size(), Quat::Identity())};
}

void forward_kinematics(const Skeleton& skeleton, const Pose& pose, std::span<Frame> frames) {
    for (std::size_t i = 0; i < skeleton.joints.size(); ++i) {
        const Joint& joint = skeleton.joints[i];
        if (joint.parent < 0) {
            frames[i] = {pose.root, pose.rotations[i]};
        } else {
            const Frame& parent = frames[joint.parent];
            frames[i] = {parent * Vec3(joint.offset + pose.shift(i)), parent.rotation * pose.rotations[i]};
        }
    }
}

std::vector<Frame> forward_kinematics(const Skeleton& skeleton, const Pose& pose) {
    std::vector<Frame> frames(skeleton.joints.size());
    forward_kinematics(skeleton, pose, frames);
    return frames;
}

}  // namespace cueline::ik
