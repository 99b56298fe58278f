#include "motionlib/body/extras.h"

#include "motionlib/body/hands.h"
#include "motionlib/body/rig.h"

namespace cueline::motionlib {
namespace {

constexpr double share_of_eye_bones = 0.6;  // of the gaze; a model's eyes seldom have room for all of it

Quat share_of(const Quat& turn, double share) {
    return share == 1 ? turn : Quat::Identity().slerp(share, turn);
}

Quat following(const Follower& follower, const Quat& turn) {
    const Quat swing = arc_between(follower.axis, turn * follower.axis);
    return share_of(swing, follower.swing) * share_of(swing.conjugate() * turn, follower.twist);
}

std::vector<Quat> turns_of(std::span<const Extra> extras, const ik::Pose& pose,
                           const Expression& expression) {
    std::vector<Quat> turns(extras.size(), Quat::Identity());
    std::vector<Quat> in_the_hand = turns;
    for (std::size_t i = 0; i < extras.size(); ++i) {
        const Extra& extra = extras[i];
        if (extra.parent >= joint::count) in_the_hand[i] = in_the_hand[extra.parent - joint::count];
        if (const auto* it = std::get_if<Phalanx>(&extra.drive)) {
            const Quat turn =
                sided(it->side, phalanx_turn(expression.hands[it->side], it->finger, it->segment) *
                                    turn_along(it->bone).conjugate());
            turns[i] = in_the_hand[i].conjugate() * turn;
            in_the_hand[i] = turn;
        } else if (const auto* follower = std::get_if<Follower>(&extra.drive)) {
            turns[i] = following(*follower, pose.rotations[follower->joint]);
        } else if (const auto* jaw = std::get_if<JawBone>(&extra.drive)) {
            turns[i] = rotation_of({jaw->widest * expression.face.mouth_opening(), 0, 0});
        } else if (std::holds_alternative<EyeBone>(extra.drive)) {
            turns[i] = rotation_of(share_of_eye_bones * expression.face.gaze());
        }
    }
    return turns;
}

}  // namespace

int sharing_joint(std::span<const Extra> extras, int joint) {
    if (joint < joint::count) return joint;
    const Extra& extra = extras[joint - joint::count];
    const auto* finger = std::get_if<Phalanx>(&extra.drive);
    return finger != nullptr ? on_side(finger->side, joint::left_hand_end)
                             : sharing_joint(extras, extra.parent);
}

std::vector<ik::Frame> local_frames_of(std::span<const Extra> extras, const ik::Pose& pose,
                                       const Expression& expression) {
    std::vector<ik::Frame> frames;
    for (const Quat& turn : turns_of(extras, pose, expression)) {
        const std::size_t i = frames.size();
        ik::Frame& frame = frames.emplace_back(ik::Frame{extras[i].offset, turn});
        for (const OwnLayer& layer : expression.own) {
            ik::Frame recorded = layer.pose.extras[i];
            // A line can be spoken over a clip.
            if (std::holds_alternative<JawBone>(extras[i].drive)) recorded.rotation *= turn;
            frame = between(frame, recorded, layer.shares[sharing_joint(extras, joint::count + int(i))]);
        }
    }
    return frames;
}

std::vector<ik::Frame> frames_of(const Body& body, std::span<const Extra> extras, const ik::Pose& pose,
                                 const Expression& expression) {
    std::vector<ik::Frame> frames = ik::forward_kinematics(body.skeleton, pose);
    const std::vector<ik::Frame> local = local_frames_of(extras, pose, expression);
    for (std::size_t i = 0; i < extras.size(); ++i) frames.push_back(frames[extras[i].parent] * local[i]);
    return frames;
}

}  // namespace cueline::motionlib
