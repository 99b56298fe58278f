#include "motionlib/pose/postures.h"

#include "motionlib/body/rig.h"
#include "motionlib/pose/posture_file.h"
#include "scene/easing.h"

namespace cueline::motionlib {
namespace {

using scene::Posture;
using scene::radians;

KeyPose scaled_key(const Body& body, const Posture::Key& profile) {
    KeyPose key{.seconds = profile.seconds * body.tempo,
                .wrist = profile.wrist * body.scale,
                .wing = profile.wing,
                .flat = profile.flat,
                .fingers = profile.fingers};
    Controls& pose = key.pose;
    pose.pelvis = Vec3(0, profile.pelvis_up, profile.pelvis_forward) * body.scale;
    pose.pelvis_turn.x() = profile.pelvis_pitch;
    pose.bend_spine({profile.spine, 0, 0});
    pose.head.x() = profile.head;
    for (const Side side : both_sides) {
        const Posture::Foot foot = side == right ? profile.right_foot.value_or(profile.foot) : profile.foot;
        pose.legs[side] = {.sole = sided(side, Vec3(half_stance * body.breadth - foot.inward * body.scale,
                                                    foot.up * body.scale, foot.forward * body.scale)),
                           .turn = {foot.pitch, outward(side) * toe_out, 0},
                           .grip = 1,
                           .splay = foot.splay};
        pose.arms[side] = arm_at(0, 0, 0);
    }
    return key;
}

/// For any proportions: the hips rest on the soles or on the back, and each hand keeps its place by its
/// shoulder, unless it lies on something.
KeyPose key_of(const Body& body, const Posture::Key& profile) {
    KeyPose key = scaled_key(body, profile);
    if (body.is_standard) return key;
    const double on_the_feet = scene::ease(profile.pelvis_up, 0.14, 0.44);
    key.pose.pelvis.y() += std::lerp(0.115 * (body.girth - body.scale), body.lift(), on_the_feet);

    const KeyPose usual = scaled_key(standard_body(), profile);
    // A trunk that is long for its legs would dive into the floor, and leave the arms no room.
    const double least =
        shoulder_place(standard_body(), usual.pose, left).y() * std::min(body.arm_scale, body.stature);
    while (key.pose.pelvis_turn.x() > radians(45) && shoulder_place(body, key.pose, left).y() < 0.9 * least)
        key.pose.pelvis_turn.x() -= radians(1);
    const ik::Frame usual_chest = chest_frame(standard_body(), usual.pose);
    const Vec3 arm =
        usual_chest.rotation.conjugate() * (usual.wrist - shoulder_place(standard_body(), usual.pose, left));
    const Eigen::AngleAxisd spread(body.arm_spread, Vec3::UnitZ());
    key.wrist = shoulder_place(body, key.pose, left) + usual_chest.rotation * (spread * arm) * body.arm_scale;
    if (profile.wrist[1] < 0.05) key.wrist.y() = profile.wrist[1] * body.stature;
    return key;
}

/// The seat's edge is no nearer for a small actor, whose feet may leave the floor. The first key is on the
/// way down to it.
void raise_onto_seat(const Body& body, double seat, bool is_first, KeyPose& key) {
    const Vec3 shift(0, seat, is_first ? 0 : 0.27 * (body.scale - 1));
    key.pose.pelvis += shift;
    key.wrist += shift;
    for (LegControls& leg : key.pose.legs) {
        if (leg.sole.z() != 0) {
            leg.sole += shift;
        } else if (!is_first) {
            // The thigh lies on the seat, and a shin that is too short hangs from its edge.
            const double hip = hip_place(body, key.pose, left).y();
            const double gap = std::max(hip - 0.2 * body.thigh - body.shank - body.ankle_height, 0.0);
            const double hanging = scene::ease(gap, 0, 0.06);
            leg.sole += hanging * Vec3(0, gap, key.pose.pelvis.z() + 1.08 * body.thigh);
            leg.turn.x() += hanging * radians(12);
        }
    }
}

KeyPose key_in(const Body& body, const Posture& posture, std::size_t number, double seat) {
    KeyPose key = key_of(body, posture.keys[number]);
    if (posture.on_seat) raise_onto_seat(body, seat, number == 0 && !posture.from->on_seat, key);
    return key;
}

}  // namespace

const Posture& standing_posture() {
    return built_in_postures()[scene::standing];
}

std::vector<KeyPose> keys_to(const Body& body, const Posture& posture, double seat) {
    std::vector<KeyPose> keys = posture.from ? keys_to(body, *posture.from, seat) : std::vector<KeyPose>();
    for (std::size_t i = 0; i < posture.keys.size(); ++i) keys.push_back(key_in(body, posture, i, seat));
    return keys;
}

Controls with_arms(const Body& body, const KeyPose& key) {
    Controls pose = key.pose;
    for (const Side side : both_sides) {
        pose.arms[side] = arm_to(body, pose, side, sided(side, key.wrist), key.wing);
        lay_hand(body, pose, side, outward(side) * key.fingers, key.flat);
    }
    return pose;
}

Controls resting(const Body& body, const Posture& posture) {
    return with_arms(body, key_in(body, posture, posture.keys.size() - 1, usual_seat));
}

Mark mark_under(const Body& body, const Controls& pose, const Posture& posture) {
    // A body that lies faces the way that its feet point, or on its front the way that its head does.
    const Quat pelvis = rotation_of(pose.pelvis_turn);
    const double pitch = posture.keys.back().pelvis_pitch;
    const double facing = std::abs(pitch) > radians(85)
                              ? scene::yaw_of(pelvis * Vec3(0, std::copysign(1.0, pitch), 0))
                              : scene::yaw_of(pelvis * Vec3::UnitX()) - scene::pi / 2;
    return {scene::level(pose.pelvis - scene::turned(resting(body, posture).pelvis, facing)), facing};
}

scene::PartPlaces part_places(const Body& body, const Posture& posture) {
    using enum scene::Part;
    const Controls controls = resting(body, posture);
    ik::Pose pose;
    solve_pose(body, controls, pose);
    const std::vector<ik::Frame> frames = ik::forward_kinematics(body.skeleton, pose);

    scene::PartPlaces places;
    places[index(feet)] = Vec3::Zero();
    places[index(hips)] = frames[joint::hips].position;
    places[index(chest)] = frames[joint::spine2].position;
    places[index(head)] = eye_place(body, controls);
    for (const Side side : both_sides) {
        const auto at = [&](int left_joint) { return frames[on_side(side, left_joint)].position; };
        places[index(left_foot) + side] =
            at(joint::left_foot) + 0.35 * (at(joint::left_toe) - at(joint::left_foot));
        places[index(left_knee) + side] = at(joint::left_leg);
        places[index(left_elbow) + side] = at(joint::left_forearm);
        places[index(left_hand) + side] = at(joint::left_hand);
    }
    return places;
}

}  // namespace cueline::motionlib
