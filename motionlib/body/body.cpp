#include "motionlib/body/body.h"

namespace cueline::motionlib {
namespace {

using scene::radians;

ik::Axis about(int axis, double least_degrees, double greatest_degrees) {
    return {Vec3::Unit(axis), radians(least_degrees), radians(greatest_degrees)};
}

constexpr int x = 0;
constexpr int y = 1;
constexpr int z = 2;

// Offsets are those of a 1.75 m adult; weights follow the usual segment tables of biomechanics.
std::vector<ik::Joint> trunk() {
    using namespace joint;
    const std::vector vertebra{about(y, -20, 20), about(x, -12, 26), about(z, -14, 14)};
    return {
        {"Hips", -1, {0, 0.97, 0}, {about(y, -360, 360), about(x, -30, 80), about(z, -25, 25)}, 0.14},
        {"Spine", hips, {0, 0.09, -0.01}, vertebra, 0.09, {0, 0.06, 0.01}},
        {"Spine1", spine, {0, 0.12, 0}, vertebra, 0.10, {0, 0.06, 0.01}},
        {"Spine2", spine1, {0, 0.12, 0}, vertebra, 0.17, {0, 0.09, 0.01}},
        {"Neck", spine2, {0, 0.19, -0.005}, {about(y, -35, 35), about(x, -25, 30), about(z, -20, 20)}, 0.01},
        {"Head",
         neck,
         {0, 0.085, 0.015},
         {about(y, -50, 50), about(x, -40, 35), about(z, -25, 25)},
         0.07,
         {0, 0.07, 0.02}},
        {.name = "Head_end", .parent = head, .offset = {0, 0.175, 0}, .end_site = true},
    };
}

std::vector<ik::Joint> left_limbs() {
    using namespace joint;
    return {
        {"Shoulder", spine2, {0.03, 0.135, 0.005}, {about(y, -25, 15), about(z, -8, 30)}},
        {"Arm",
         left_shoulder,
         {0.15, -0.005, -0.01},
         {about(y, -135, 80), about(z, -100, 88), about(x, -120, 120)},
         0.028,
         {0.13, 0, 0}},
        {"ForeArm", left_arm, {0.29, 0, 0}, {about(y, -150, 0), about(x, -100, 90)}, 0.016, {0.11, 0, 0}},
        {"Hand", left_forearm, {0.255, 0, 0}, {about(z, -75, 75), about(y, -25, 35)}, 0.006, {0.08, 0, 0}},
        {.name = "Hand_end", .parent = left_hand, .offset = {0.18, 0, 0}, .end_site = true},
        {"UpLeg",
         hips,
         {0.09, -0.055, 0},
         {about(x, -130, 30), about(z, -25, 50), about(y, -40, 50)},
         0.1,
         {0, -0.18, 0}},
        {"Leg", left_up_leg, {0, -0.42, 0}, {about(x, 0, 150)}, 0.046, {0, -0.18, 0}},
        {"Foot",
         left_leg,
         {0, -0.42, 0},
         {about(x, -40, 55), about(z, -25, 25), about(y, -25, 25)},
         0.014,
         {0, -0.04, 0.05}},
        {"ToeBase", left_foot, {0, -0.048, 0.135}, {about(x, -70, 25)}},
        {.name = "ToeBase_end", .parent = left_toe, .offset = {0, 0, 0.06}, .end_site = true},
    };
}

ik::Joint mirrored(ik::Joint twin) {
    if (twin.parent >= joint::left_shoulder) twin.parent += joint::right_side;
    twin.offset.x() *= -1;
    twin.mass_centre.x() *= -1;
    // An axis mirrors as a pseudovector, so that equal angles give mirrored poses.
    for (ik::Axis& axis : twin.axes) axis.direction.tail<2>() *= -1;
    return twin;
}

ik::Skeleton standard_skeleton() {
    ik::Skeleton skeleton{trunk()};
    for (const Side side : both_sides) {
        for (ik::Joint limb : left_limbs()) {
            limb.name.insert(0, side == left ? "Left" : "Right");
            skeleton.joints.push_back(side == left ? limb : mirrored(limb));
        }
    }
    return skeleton;
}

}  // namespace

const Build& standard_build() {
    static const Build standard = [] {
        Build build;
        std::ranges::transform(standard_skeleton().joints, build.offsets.begin(), &ik::Joint::offset);
        return build;
    }();
    return standard;
}

Body make_body(double height) {
    Body body = make_body(standard_build(), height);
    body.is_standard = true;
    return body;
}

Body make_body(const Build& build, double height) {
    const double metres = height / build.height;
    Body body{.skeleton = standard_skeleton(), .stature = height / scene::standard_height};
    for (int i = 0; i < joint::count; ++i) {
        ik::Joint& each = body.skeleton.joints[i];
        const bool is_right = i >= joint::right_shoulder;
        each.offset = metres * build.offsets[is_right ? i - joint::right_side : i];
        if (is_right) each.offset.x() *= -1;
        each.mass_centre *= body.stature;
    }
    body.thigh = body.offset(joint::left_leg).norm();
    body.shank = body.offset(joint::left_foot).norm();
    body.upper_arm = body.offset(joint::left_forearm).norm();
    body.forearm = body.offset(joint::left_hand).norm();
    body.hip_height = body.offset(joint::hips).y();
    body.ankle_height = body.hip_height + body.offset(joint::left_up_leg).y() - body.leg();
    body.heel = build.heel * metres;
    body.shoulder_height =
        ik::forward_kinematics(body.skeleton, ik::rest_pose(body.skeleton))[joint::left_arm].position.y();
    body.front = build.front * metres;
    body.arm_spread = build.arm_spread;

    body.scale = body.leg() / standard_leg;
    body.breadth = body.offset(joint::left_up_leg).x() / 0.09;
    body.girth = build.back * metres / Build().back;
    body.arm_scale = body.arm() / 0.545;
    body.tempo = std::sqrt(body.scale);
    return body;
}

const Body& standard_body() {
    static const Body body = make_body(scene::standard_height);
    return body;
}

}  // namespace cueline::motionlib
