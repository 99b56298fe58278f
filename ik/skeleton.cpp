#include "ik/skeleton.h"

namespace cueline::ik {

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
            frames[i] = {parent * joint.offset, parent.rotation * pose.rotations[i]};
        }
    }
}

std::vector<Frame> forward_kinematics(const Skeleton& skeleton, const Pose& pose) {
    std::vector<Frame> frames(skeleton.joints.size());
    forward_kinematics(skeleton, pose, frames);
    return frames;
}

}  // namespace cueline::ik
