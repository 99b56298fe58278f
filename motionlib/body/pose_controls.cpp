#include "motionlib/body/pose_controls.h"

#include "motionlib/body/joint_limits.h"
#include "motionlib/body/rig.h"

namespace cueline::motionlib {

Controls controls_of(const Body& body, const ik::Pose& pose) {
    const std::vector<Quat>& turns = pose.rotations;
    const std::vector<ik::Frame> frames = ik::forward_kinematics(body.skeleton, {pose.root, turns});
    const Euler upright(0, scene::yaw_of(turns[joint::hips] * Vec3::UnitX()) - scene::pi / 2, 0);
    Controls controls{.pelvis = pose.root,
                      .pelvis_turn = euler_of(turns[joint::hips], upright),
                      .head = euler_of(turns[joint::neck] * turns[joint::head], Vec3::Zero())};
    for (int i = 0; i < 3; ++i) controls.spine[i] = euler_of(turns[joint::spine + i], Vec3::Zero());
    for (const Side side : both_sides) {
        const auto angles = [&](int left_joint) {
            return angles_of(on_side(side, left_joint), turns[on_side(side, left_joint)]);
        };
        const ik::Frame& foot = frames[on_side(side, joint::left_foot)];
        LegControls& leg = controls.legs[side] = {.turn = euler_of(foot.rotation, upright), .grip = 1};
        put_ankle(body, leg, foot.position);

        const Quat upper = turns[on_side(side, joint::left_shoulder)] * turns[on_side(side, joint::left_arm)];
        ArmControls& arm = controls.arms[side] =
            arm_along(sided(side, upper), -angles(joint::left_forearm)[0]);
        arm.hunch = -angles(joint::left_shoulder)[0];
        arm.shrug = angles(joint::left_shoulder)[1];
        arm.pronation = angles(joint::left_forearm)[1];
        arm.flex = -angles(joint::left_hand)[0];
        arm.deviation = angles(joint::left_hand)[1];
    }
    return controls;
}

}  // namespace cueline::motionlib
