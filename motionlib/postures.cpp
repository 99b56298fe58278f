#include "motionlib/postures.h"

#include "motionlib/rig.h"
#include "scene/easing.h"

namespace cueline::motionlib {
namespace {

using scene::Posture;
using scene::radians;

/// A symmetrical pose as seen from the side. Metres at the standard height, and degrees of pitch.
struct Profile {
    struct Place {
        double up = 0;
        double forward = 0;
    };
    struct Foot {
        Place sole;
        double pitch = 0;
    };
    double seconds;
    Place pelvis;
    double pelvis_pitch, spine, head;
    std::array<double, 3> wrist;  ///< out, up, forward
    double wing = 0;
    double flat = 0;
    double fingers = 0;
    Foot foot;
    std::optional<Foot> right_foot;  ///< if it differs
};

// clang-format off
//                       seconds  pelvis           pitch spine head   wrist               wing flat fingers  foot
const std::array standing{
    Profile{             0,      {0.9655, 0.012},    1,   0,    0,  {0.245, 0.888, 0.07}}};
const std::array down_to_crouch{
    Profile{             0.62,   {0.76, -0.17},     40,  22,  -30,  {0.20, 0.60, 0.30},    0,  0,   0, {{}, 2}},
    Profile{             0.60,   {0.44, -0.11},     26,  28,  -36,  {0.13, 0.45, 0.44},   25,  0,   0, {{}, 30}}};
const std::array crouch_to_sit{
    Profile{             0.42,   {0.27, -0.35},      6,  36,  -16,  {0.31, 0.19, -0.28},   0,  0.3, 60},
    Profile{             0.42,   {0.14, -0.50},    -38,  22,   14,  {0.31, 0.04, -0.66},   0,  1,  70},
    Profile{             0.15,   {0.135, -0.50},   -37,  24,   12,  {0.31, 0.04, -0.66},   0,  1,  70}};
const std::array sit_up{
    Profile{             0.30,   {0.135, -0.50},   -27,  30,   -2,  {0.33, 0.26, -0.40},  10,  0.2, 40},
    Profile{             0.40,   {0.135, -0.50},   -20,  34,  -12,  {0.16, 0.48, -0.17},  30}};
const std::array lie_back{
    Profile{             0.35,   {0.13, -0.50},    -52,  26,   22,  {0.31, 0.04, -0.62},   0,  1,  40, {{0.09, 0.24}, -25}, {{}}},
    Profile{             0.35,   {0.125, -0.50},   -66,  26,   28,  {0.31, 0.04, -0.56},  10,  1,  20, {{0, 0.45}, -52}, {{{0.09, 0.24}, -25}}},
    Profile{             0.35,   {0.115, -0.50},   -80,  16,   24,  {0.31, 0.04, -0.50},  40,  1,  12, {{0, 0.45}, -56}},
    Profile{             0.45,   {0.11, -0.50},    -90,   1,    4,  {0.31, 0.04, -0.44},  70,  1,  10, {{0, 0.45}, -58}}};
const std::array crouch_to_all_fours{
    Profile{             0.40,   {0.45, 0.17},      50,  22,  -42,  {0.19, 0.27, 0.86},    0,  0.5, 8, {{}, 52}},
    Profile{             0.45,   {0.475, 0.56},     80,   4,  -48,  {0.19, 0.04, 1.05},    0,  1,   8, {{}, 78}}};
const std::array all_fours_to_prone{
    Profile{             0.30,   {0.46, 0.70},      80,   0,  -45,  {0.22, 0.11, 1.28},    0,  0.8, 5, {{}, 78}},
    Profile{             0.30,   {0.375, 0.90},     76,  -4,  -40,  {0.25, 0.04, 1.52},   10,  1,   0, {{}, 78}},
    Profile{             0.60,   {0.135, 1.035},    89, -12,  -26,  {0.25, 0.04, 1.66},   55,  1, -15, {{}, 78}}};
// The heights of these are from the seat.
const std::array onto_a_seat{
    Profile{             0.65,   {0.30, -0.22},     34,  18,  -28,  {0.19, 0.16, 0.12}},
    Profile{             0.50,   {0.115, -0.43},    18,  22,  -22,  {0.17, 0.17, -0.06},  10},
    Profile{             0.55,   {0.115, -0.45},    -8,  12,   -2,  {0.14, 0.19, -0.20},  10,  0.7, -10}};
const std::array back_onto_a_bed{
    Profile{             0.50,   {0.115, -0.47},   -34,  22,   12,  {0.31, 0.04, -0.72},   0,  1,  40},
    Profile{             0.55,   {0.16, -0.82},    -42,  24,   16,  {0.31, 0.04, -0.86},   0,  1,  40, {{0.06, -0.08}, -10}},
    Profile{             0.50,   {0.125, -1.18},   -62,  26,   26,  {0.31, 0.04, -1.20},  10,  1,  20, {{0.02, -0.30}, -45}},
    Profile{             0.70,   {0.11, -1.25},    -90,   4,   12,  {0.31, 0.04, -1.19},  70,  1,  10, {{0, -0.30}, -58}}};
// clang-format on

KeyPose scaled_key(const Body& body, const Profile& profile) {
    KeyPose key{.seconds = profile.seconds * body.tempo,
                .wrist = Vec3(profile.wrist.data()) * body.scale,
                .wing = radians(profile.wing),
                .flat = profile.flat,
                .fingers = radians(profile.fingers)};
    Controls& pose = key.pose;
    pose.pelvis = Vec3(0, profile.pelvis.up, profile.pelvis.forward) * body.scale;
    pose.pelvis_turn.x() = radians(profile.pelvis_pitch);
    pose.bend_spine({radians(profile.spine), 0, 0});
    pose.head.x() = radians(profile.head);
    for (const Side side : both_sides) {
        const Profile::Foot foot = side == right ? profile.right_foot.value_or(profile.foot) : profile.foot;
        pose.legs[side] = {.sole = sided(side, Vec3(half_stance * body.breadth, foot.sole.up * body.scale,
                                                    foot.sole.forward * body.scale)),
                           .turn = {radians(foot.pitch), outward(side) * toe_out, 0},
                           .grip = 1};
        pose.arms[side] = arm_at(0, 0, 0);
    }
    return key;
}

/// For any proportions: the hips rest on the soles or on the back, and each hand keeps its place by its
/// shoulder, unless it lies on something.
KeyPose key_of(const Body& body, const Profile& profile) {
    KeyPose key = scaled_key(body, profile);
    if (!body.skin) return key;
    const double on_the_feet = scene::ease(profile.pelvis.up, 0.14, 0.44);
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

template <class... Stages>
std::vector<KeyPose> chain(const Body& body, const Stages&... stages) {
    std::vector<KeyPose> keys;
    for (const std::span<const Profile> stage : {std::span<const Profile>(stages)...}) {
        for (const Profile& profile : stage) keys.push_back(key_of(body, profile));
    }
    return keys;
}

std::vector<KeyPose> on_seat(const Body& body, std::vector<KeyPose> keys, double seat) {
    for (std::size_t i = 1; i < keys.size(); ++i) {
        Controls& pose = keys[i].pose;
        pose.pelvis.y() += seat;
        keys[i].wrist.y() += seat;
        // The seat's edge is no nearer for a small actor, whose feet may leave the floor.
        const double farther = i > 1 ? 0.27 * (body.scale - 1) : 0;
        pose.pelvis.z() += farther;
        keys[i].wrist.z() += farther;
        for (LegControls& leg : pose.legs) {
            if (leg.sole.z() != 0) leg.sole += Vec3(0, seat, farther);
        }
    }
    return keys;
}

}  // namespace

std::vector<KeyPose> keys_to(const Body& body, Posture posture, double seat) {
    switch (posture) {
        case Posture::seated: return on_seat(body, chain(body, standing, onto_a_seat), seat);
        case Posture::abed: return on_seat(body, chain(body, standing, onto_a_seat, back_onto_a_bed), seat);
        case Posture::crouch: return chain(body, standing, down_to_crouch);
        case Posture::sit: return chain(body, standing, down_to_crouch, crouch_to_sit, sit_up);
        case Posture::lie: return chain(body, standing, down_to_crouch, crouch_to_sit, lie_back);
        case Posture::prone:
            return chain(body, standing, down_to_crouch, crouch_to_all_fours, all_fours_to_prone);
        case Posture::stand: break;
    }
    return chain(body, standing);
}

std::vector<KeyPose> keys_to_all_fours(const Body& body) {
    return chain(body, standing, down_to_crouch, crouch_to_all_fours);
}

Controls with_arms(const Body& body, const KeyPose& key) {
    Controls pose = key.pose;
    for (const Side side : both_sides) {
        pose.arms[side] = arm_to(body, pose, side, sided(side, key.wrist), key.wing);
        lay_hand(body, pose, side, outward(side) * key.fingers, key.flat);
    }
    return pose;
}

Controls resting(const Body& body, Posture posture) {
    return with_arms(body, keys_to(body, posture).back());
}

scene::PartPlaces part_places(const Body& body, Posture posture) {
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
