#include "motionlib/playback/key_pose.h"

#include "motionlib/body/rig.h"

namespace cueline::motionlib {
namespace {

using scene::ArmPose;

Vec3 keyed_wrist(const Body& body, Side side, const ArmPose& key, const Controls& pose) {
    const ik::Frame chest = chest_frame(body, pose);
    // What is held before the trunk has to be clear of a stout one.
    const double stoutness = body.stoutness() * scene::ramp(key.wrist.z(), 0, 0.12) *
                             scene::ramp(key.wrist.z(), 0.45, 0.3) * scene::ramp(key.wrist.y(), 0.1, -0.05);
    const Vec3 by_shoulder = by_the_shoulder(body, key.wrist) +
                             Vec3(0.5 * body.arm_scale * std::sin(body.arm_spread), 0, stoutness);
    const Vec3 by_midline(key.wrist.x() * body.stature, by_shoulder.y(), by_shoulder.z());
    Vec3 place = key.measured[0] * (chest * sided(side, by_shoulder)) +
                 key.measured[1] * (chest * sided(side, by_midline));
    if (key.measured[2] > 0) {
        // A child's head is large for the child.
        const double head = body.offset(joint::head_end).y() / standard_body().offset(joint::head_end).y();
        place +=
            key.measured[2] * (eye_place(body, pose) +
                               chest.rotation * sided(side, Vec3(key.wrist * std::max(body.stature, head))));
    }
    return place / key.measured.sum();
}

void move_arm(const Body& body, Side side, const ArmPose& key, double weight, Controls& pose) {
    ArmControls& arm = pose.arms[side];
    const double held = std::min(weight, 1.0);
    if (key.placed > 0) {
        const ArmControls placed = placed_arm(body, pose, side, key);
        // An elbow that bends first keeps the hand close to the body on its way up, and it goes round the
        // hip.
        const double share = held * key.placed;
        const double between = key.elbow_lead * share * (1 - share);
        const double elbow = std::lerp(arm.elbow, placed.elbow, share + between);
        arm = swung_out(mix(arm, placed, share), scene::radians(30) * between);
        arm.elbow = elbow;
    }
    arm.hand = mix(arm.hand, key.hand, held * key.shaped);
    arm.shrug += weight * key.shrug;
    arm.hunch += weight * key.hunch;
}

void move_legs(const Body& body, const scene::BodyPose& key, const Laying& how, Controls& pose) {
    pose.pelvis += how.weight * body.scale * scene::turned(sided(how.side, key.hips), how.facing);
    pose.pelvis_turn +=
        how.weight * key.hips_turn.cwiseProduct(Euler(1, outward(how.side), outward(how.side)));
    for (const Side side : both_sides) {
        const scene::FootPose& foot = key.feet[side == how.side ? 0 : 1];
        LegControls& leg = pose.legs[side];
        leg.sole += body.scale * scene::turned(sided(side, foot.shift), how.facing);
        leg.turn += foot.turn.cwiseProduct(Euler(1, outward(side), outward(side)));
        leg.grip *= scene::ease(foot.shift.y(), 0.15, 0.02);
    }
    // The hips sink as far as the feet on the floor need.
    double sink = 0;
    for (const Side side : both_sides)
        sink = std::max(sink, pose.legs[side].grip * sink_to_reach(body, pose, side));
    pose.pelvis.y() -= std::min(how.weight, 1.0) * sink;
}

}  // namespace

ArmControls placed_arm(const Body& body, const Controls& pose, Side side, const ArmPose& key) {
    ArmControls arm = arm_to(body, pose, side, keyed_wrist(body, side, key, pose), key.wing);
    if (key.turned > 0) turn_hand(arm, key.fingers, key.palm, key.turned);
    return arm;
}

void lay_pose(const Body& body, const scene::BodyPose& key, const Laying& how, Controls& pose) {
    const Euler mirror = how.weight * Euler(1, outward(how.side), outward(how.side));
    pose.bend_spine(key.spine.cwiseProduct(mirror));
    pose.spine[2] += key.chest.cwiseProduct(mirror);
    pose.head += key.head.cwiseProduct(mirror);
    if (how.stands_still) move_legs(body, key, how, pose);
    for (const Side side : {how.side, opposite(how.side)})
        move_arm(body, side, key.arms[side == how.side ? 0 : 1], how.weight_of_arms, pose);
}

Track<scene::Face::Weights> faces_of(std::span<const scene::Action::Key> keys,
                                     std::span<const Phase> phases) {
    Track<scene::Face::Weights> faces;
    faces.add(0, scene::Face().weights);
    double time = 0;
    for (std::size_t i = 0; i < phases.size(); ++i)
        faces.add(time += phases[i].seconds, i < keys.size() ? keys[i].pose.face : scene::Face().weights);
    return faces;
}

}  // namespace cueline::motionlib
