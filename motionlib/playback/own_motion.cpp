#include "motionlib/playback/own_motion.h"

#include "ik/limb.h"
#include "motionlib/body/rig.h"
#include "scene/easing.h"

namespace cueline::motionlib {
namespace {

using JointFrames = std::array<ik::Frame, joint::count>;

/// Bends the knee in the plane that it is in, and leaves the foot turned as it is.
void move_ankle(const JointFrames& frames, Side side, const Vec3& goal, ik::Pose& pose) {
    const int thigh = on_side(side, joint::left_up_leg);
    const Vec3& hip = frames[thigh].position;
    const Vec3& knee = frames[thigh + 1].position;
    const Vec3& ankle = frames[thigh + 2].position;
    const double upper = (knee - hip).norm();
    // A straight leg has no plane, and bends forward.
    const Vec3 line = (ankle - hip).normalized();
    const Vec3 pole = knee - hip - line * line.dot(knee - hip) +
                      frames[thigh].rotation * Vec3(0, 0, 0.01 * (goal - ankle).norm());
    const ik::LimbSolution limb =
        ik::solve_limb({hip, goal, pole, upper, (ankle - knee).norm(), scene::pi, 0});
    const Quat above =
        arc_between((knee - hip).normalized(), (limb.middle - hip).normalized()) * frames[thigh].rotation;
    const Quat below = arc_between((ankle - knee).normalized(), (limb.end - limb.middle).normalized()) *
                       frames[thigh + 1].rotation;
    pose.rotations[thigh] = frames[joint::hips].rotation.conjugate() * above;
    pose.rotations[thigh + 1] = above.conjugate() * below;
    pose.rotations[thigh + 2] = below.conjugate() * frames[thigh + 2].rotation;
}

/// An arm or a hand that has been given something else to do is no longer the clip's.
std::array<double, joint::count> shares_of(const OwnFrame& frame, const Controls& controls) {
    std::array<double, joint::count> shares{};
    std::fill(shares.begin(), shares.begin() + joint::left_shoulder, frame.weight);
    if (frame.is_upper_body) shares[joint::hips] = 0;
    for (const Side side : both_sides) {
        const auto from = [&](int left_joint) { return shares.begin() + on_side(side, left_joint); };
        const ArmControls& is = controls.arms[side];
        const ArmControls& was = frame.controls.arms[side];
        const double moved = Quat(is.shoulder).normalized().angularDistance(Quat(was.shoulder).normalized()) +
                             std::abs(is.elbow - was.elbow);
        std::fill(from(joint::left_shoulder), from(joint::left_hand_end),
                  frame.weight * scene::ease(moved, 1, 0.1));
        *from(joint::left_hand_end) = frame.weight * scene::ease((is.hand - was.hand).norm(), 0.5, 0.02);
        std::fill(from(joint::left_up_leg), from(joint::left_toe_end) + 1, shares[joint::hips]);
    }
    return shares;
}

}  // namespace

double plant_feet(const Body& body, const Controls& controls, ik::Pose& pose) {
    JointFrames frames;
    pose.root = controls.pelvis;
    ik::forward_kinematics(body.skeleton, pose, frames);
    std::array<Vec3, 2> goals;
    double sink = 0;
    for (const Side side : both_sides) {
        const auto at = [&](int left_joint) { return frames[on_side(side, left_joint)].position; };
        // A straight knee bends far for a millimetre, so a slip that nobody could see is left as it is.
        const Vec3 slip = ankle_place(body, controls.legs[side]) - at(joint::left_foot);
        goals[side] = at(joint::left_foot) + slip * scene::ease(slip.norm(), 0.003, 0.008);
        const Vec3 leg = at(joint::left_up_leg) - goals[side];
        const double length = (at(joint::left_up_leg) - at(joint::left_leg)).norm() +
                              (at(joint::left_leg) - at(joint::left_foot)).norm();
        const double upright =
            std::sqrt(std::max(length * length - scene::level(leg).squaredNorm(), 0.36 * length * length));
        sink = std::max(sink, leg.y() - upright);
    }
    for (const Side side : both_sides) move_ankle(frames, side, goals[side], pose);
    return sink;
}

OwnLayer lay_over(const Body& body, OwnFrame frame, const Controls& controls, ik::Pose& pose) {
    thread_local ik::Pose solved;
    solve_pose(body, frame.controls, solved);
    ik::Pose& own = frame.pose.joints;
    if (frame.plants_feet) plant_feet(body, frame.controls, own);
    const std::array<double, joint::count> shares = shares_of(frame, controls);
    pose.shifts.resize(joint::count, Vec3::Zero());
    for (int i = 0; i < joint::count; ++i) {
        pose.rotations[i] *=
            Quat::Identity().slerp(shares[i], solved.rotations[i].conjugate() * own.rotations[i]);
        pose.shifts[i] += shares[i] * (own.shifts[i] - pose.shifts[i]);
    }
    return {std::move(frame.pose), shares};
}

}  // namespace cueline::motionlib
