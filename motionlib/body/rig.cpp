#include "motionlib/body/rig.h"

#include <algorithm>

#include "ik/limb.h"
#include "scene/easing.h"

namespace cueline::motionlib {
namespace {

using scene::pi;
using scene::radians;

constexpr double neck_share = 0.42;
constexpr double fullest_stretch = 0.994;  // of a leg that bears weight
constexpr double knee_softness = 0.008;
constexpr double elbow_softness = 0.01;

Quat about(int axis, double angle) {
    Quat turn(std::cos(angle / 2), 0, 0, 0);
    turn.vec()[axis] = std::sin(angle / 2);
    return turn;
}

Quat collarbone(const ArmControls& arm) {
    return about(1, -arm.hunch) * about(2, arm.shrug);
}

Quat upper_arm(const ArmControls& arm) {
    return Quat(arm.shoulder).normalized();
}

/// A quaternion and its negative are one rotation, but only those on the same side blend well.
void set_upper_arm(ArmControls& arm, const Quat& rotation) {
    static const Quat mid_range = about(0, -radians(60)) * about(2, -radians(45));
    arm.shoulder = rotation.dot(mid_range) < 0 ? Eigen::Vector4d(-rotation.coeffs()) : rotation.coeffs();
}

/// The collarbone follows the arm, up and forward.
void follow_with_collarbone(ArmControls& arm, const Vec3& direction) {
    arm.shrug = radians(-4 + 26 * scene::ease(direction.y(), -0.5, 1.1));
    arm.hunch = radians(9) * direction.z();
}

/// In the chest's frame, as for the left arm.
Vec3 shoulder_in_chest(const Body& body, const ArmControls& arm) {
    return body.offset(joint::left_shoulder) + collarbone(arm) * body.offset(joint::left_arm);
}

Vec3 eyes_in_head(const Body& body) {
    return Vec3(0, 0.05, 0.01) * body.offset(joint::head_end).y() / 0.175;
}

Vec3 in_chest(const Body& body, const Controls& controls, Side side, const Vec3& world) {
    const ik::Frame chest = chest_frame(body, controls);
    return motionlib::sided(side, chest.rotation.conjugate() * (world - chest.position));
}

/// From the sole to the ankle. The foot rolls about the joint of the toes, or about the back of the heel.
Vec3 ankle_over_sole(const Body& body, const Euler& turn) {
    const Vec3 flat(0, body.ankle_height, 0);
    const Vec3 pivot =
        std::sin(turn.x()) > 0 ? Vec3(flat + body.offset(joint::left_toe)) : Vec3(0, 0, -body.heel);
    return scene::turned(pivot + about(0, turn.x()) * (flat - pivot), turn.y());
}

void solve_leg(const Body& body, const Controls& controls, const Quat& pelvis, Side side, ik::Pose& pose) {
    const LegControls& leg = controls.legs[side];
    const Vec3 hip = controls.pelvis + pelvis * body.offset(on_side(side, joint::left_up_leg));
    const Vec3 ankle = ankle_place(body, leg);
    Quat foot = rotation_of(leg.turn);
    // Choosing the knee's axis, rather than where it points, holds through a squat, a kick and a somersault.
    Vec3 axis = 0.35 * (pelvis * Vec3::UnitX()) + 0.65 * (foot * Vec3::UnitX());
    if (leg.splay != 0) {
        const Quat splay(Eigen::AngleAxisd(outward(side) * leg.splay, (hip - ankle).normalized()));
        axis = splay * axis;
        foot = splay * foot;
    }
    const ik::LimbSolution limb = ik::solve_limb(
        {hip, ankle, (ankle - hip).cross(axis), body.thigh, body.shank, radians(152), knee_softness});

    const Quat thigh = with_axes(limb.hinge, (hip - limb.middle).normalized());
    const Quat knee = about(0, limb.bend);
    pose.rotations[on_side(side, joint::left_up_leg)] = pelvis.conjugate() * thigh;
    pose.rotations[on_side(side, joint::left_leg)] = knee;
    pose.rotations[on_side(side, joint::left_foot)] = (thigh * knee).conjugate() * foot;
    pose.rotations[on_side(side, joint::left_toe)] =
        about(0, -leg.grip * std::max(scene::wrapped(leg.turn.x()), 0.0));
}

}  // namespace

Quat rotation_of(const Euler& turn) {
    return about(1, turn.y()) * about(0, turn.x()) * about(2, turn.z());
}

Euler euler_of(const Quat& rotation, const Euler& near) {
    const Eigen::Matrix3d m = rotation.toRotationMatrix();
    const double cosine = std::hypot(m(1, 0), m(1, 1));
    const double x = std::atan2(-m(1, 2), cosine);
    const double z = cosine > 1e-7 ? std::atan2(m(1, 0), m(1, 1)) : near.z();
    // Taking the last turn out first leaves the first well defined, even at the pole.
    const Vec3 side = m.col(0) * std::cos(z) - m.col(1) * std::sin(z);
    const double y = std::atan2(-side.z(), side.x());
    const auto nearest = [&](const Vec3& angles) -> Vec3 {
        return near + (angles - near).unaryExpr([](double angle) { return scene::wrapped(angle); });
    };
    const Vec3 first = nearest({x, y, z});
    const Vec3 second = nearest({pi - x, y + pi, z + pi});
    return (first - near).squaredNorm() <= (second - near).squaredNorm() ? first : second;
}

Quat with_axes(const Vec3& x, const Vec3& y) {
    Eigen::Matrix3d axes;
    axes << x, y, x.cross(y);
    return Quat(axes);
}

Quat arc_between(const Vec3& from, const Vec3& to) {
    const double w = 1 + from.dot(to);
    const Vec3 axis = w > 1e-12 ? from.cross(to) : from.unitOrthogonal();
    return Quat(w, axis.x(), axis.y(), axis.z()).normalized();
}

void solve_pose(const Body& body, const Controls& controls, ik::Pose& pose) {
    pose.root = controls.pelvis;
    pose.rotations.assign(joint::count, Quat::Identity());
    pose.shifts.clear();
    const Quat pelvis = pose.rotations[joint::hips] = rotation_of(controls.pelvis_turn);
    for (int i = 0; i < 3; ++i) pose.rotations[joint::spine + i] = rotation_of(controls.spine[i]);
    pose.rotations[joint::neck] = rotation_of(neck_share * controls.head);
    pose.rotations[joint::head] = pose.rotations[joint::neck].conjugate() * rotation_of(controls.head);
    for (const Side side : both_sides) {
        solve_leg(body, controls, pelvis, side, pose);
        const ArmControls& arm = controls.arms[side];
        const auto set = [&](int joint, const Quat& turn) {
            pose.rotations[on_side(side, joint)] = sided(side, turn);
        };
        const Quat collar = collarbone(arm);
        set(joint::left_shoulder, collar);
        set(joint::left_arm, collar.conjugate() * upper_arm(arm));
        set(joint::left_forearm, about(1, -std::max(arm.elbow, 0.0)) * about(0, arm.pronation));
        set(joint::left_hand, about(2, -arm.flex) * about(1, arm.deviation));
    }
}

ik::Frame chest_frame(const Body& body, const Controls& controls) {
    ik::Frame frame{controls.pelvis, rotation_of(controls.pelvis_turn)};
    for (int i = 0; i < 3; ++i) {
        frame = {frame * body.offset(joint::spine + i), frame.rotation * rotation_of(controls.spine[i])};
    }
    return frame;
}

Vec3 eye_place(const Body& body, const Controls& controls) {
    return chest_frame(body, controls) *
           (body.offset(joint::neck) + rotation_of(neck_share * controls.head) * body.offset(joint::head) +
            rotation_of(controls.head) * eyes_in_head(body));
}

ik::Frame eye_frame(const Body& body, const ik::Pose& pose) {
    ik::Frame frame{pose.root, pose.rotations[joint::hips]};
    for (int i = joint::spine; i <= joint::head; ++i)
        frame = {frame * body.offset(i), frame.rotation * pose.rotations[i]};
    return {frame * eyes_in_head(body), frame.rotation};
}

Vec3 hip_place(const Body& body, const Controls& controls, Side side) {
    return controls.pelvis +
           rotation_of(controls.pelvis_turn) * body.offset(on_side(side, joint::left_up_leg));
}

Vec3 shoulder_place(const Body& body, const Controls& controls, Side side) {
    return chest_frame(body, controls) * sided(side, shoulder_in_chest(body, controls.arms[side]));
}

Vec3 wrist_place(const Body& body, const Controls& controls, Side side) {
    const ArmControls& arm = controls.arms[side];
    const Vec3 limb = body.offset(joint::left_forearm) +
                      about(1, -std::max(arm.elbow, 0.0)) * body.offset(joint::left_hand);
    return chest_frame(body, controls) *
           sided(side, Vec3(shoulder_in_chest(body, arm) + upper_arm(arm) * limb));
}

Vec3 ankle_place(const Body& body, const LegControls& leg) {
    return leg.sole + ankle_over_sole(body, leg.turn);
}

double sink_to_reach(const Body& body, const Controls& controls, Side side) {
    const Vec3 leg = hip_place(body, controls, side) - ankle_place(body, controls.legs[side]);
    const double upright = std::pow(fullest_stretch * body.leg(), 2) - scene::level(leg).squaredNorm();
    return std::max(0.0, leg.y() - std::sqrt(std::max(upright, std::pow(0.6 * body.leg(), 2))));
}

void put_ankle(const Body& body, LegControls& leg, const Vec3& ankle) {
    leg.sole = ankle - ankle_over_sole(body, leg.turn);
}

ArmControls arm_at(double swing, double spread, double elbow, double twist) {
    ArmControls arm = arm_along(about(0, -swing) * about(2, spread - pi / 2) * about(0, -twist), elbow);
    arm.pronation = radians(12);
    arm.flex = radians(6);
    return arm;
}

ArmControls arm_along(const Quat& upper, double elbow) {
    ArmControls arm{.elbow = elbow};
    set_upper_arm(arm, upper);
    follow_with_collarbone(arm, upper * Vec3::UnitX());
    return arm;
}

ArmControls swung_out(ArmControls arm, double angle) {
    if (angle != 0) arm.shoulder = (about(2, angle) * upper_arm(arm)).coeffs();
    return arm;
}

ArmControls clear_of(const Body& body, const ArmControls& arm) {
    if (body.arm_spread == 0) return arm;
    return swung_out(arm, body.arm_spread * scene::ease(-(upper_arm(arm) * Vec3::UnitX()).y(), 0.2, 0.9));
}

Vec3 by_the_shoulder(const Body& body, const Vec3& place) {
    return shoulder_in_chest(body, {}) + (place - shoulder_in_chest(standard_body(), {})) * body.arm_scale;
}

ArmControls arm_to(const Body& body, const Controls& controls, Side side, const Vec3& target, double wing) {
    ArmControls arm = controls.arms[side];
    const Vec3 wrist = in_chest(body, controls, side, target);
    follow_with_collarbone(arm, (wrist - shoulder_in_chest(body, {})) /
                                    std::max(body.arm(), (wrist - shoulder_in_chest(body, {})).norm()));
    const Vec3 shoulder = shoulder_in_chest(body, arm);

    // The elbow's direction is carried along from one pose in mid-range, so it can flip only where the hand
    // would be behind the opposite shoulder.
    static const Vec3 mid_range = Vec3(0.3, -0.35, 0.89).normalized();
    static const Vec3 hanging(0.33, -0.83, -0.44);
    const Vec3 along = (wrist - shoulder).norm() > 1e-9 ? Vec3((wrist - shoulder).normalized()) : mid_range;
    const Vec3 pole = Eigen::AngleAxisd(wing, along) * (arc_between(mid_range, along) * hanging);
    const ik::LimbSolution limb =
        ik::solve_limb({shoulder, wrist, pole, body.upper_arm, body.forearm, radians(150), elbow_softness});
    set_upper_arm(arm, with_axes((limb.middle - shoulder).normalized(), -limb.hinge));
    arm.elbow = limb.bend;
    return arm;
}

ArmControls elbow_to(const Body& body, const Controls& controls, Side side, const Vec3& target) {
    ArmControls arm = controls.arms[side];
    const Vec3 along = (in_chest(body, controls, side, target) - shoulder_in_chest(body, arm)).normalized();
    set_upper_arm(arm, arc_between(upper_arm(arm) * Vec3::UnitX(), along) * upper_arm(arm));
    return arm;
}

void turn_hand(ArmControls& arm, const Vec3& fingers, const Vec3& palm, double weight) {
    const Quat to_forearm = (upper_arm(arm) * about(1, -arm.elbow)).conjugate();
    // The thumb's side stays square to the forearm however far the wrist flexes, so it gives the pronation.
    const Vec3 thumb = to_forearm * palm.cross(fingers);
    const double pronation = scene::wrapped(std::atan2(-thumb.y(), thumb.z()) - radians(40)) + radians(40);
    // Far past both limits it comes round from the one to the other, so that the hand never flips.
    const double allowed = std::lerp(std::clamp(pronation, radians(-95), radians(135)), radians(20),
                                     scene::ramp(std::abs(pronation - radians(40)), radians(140), pi));
    const Vec3 pointing = about(0, -allowed) * (to_forearm * fingers.normalized());
    const double flex = std::clamp(std::atan2(-pointing.y(), pointing.x()), radians(-88), radians(70));
    const double deviation =
        std::clamp(-std::asin(std::clamp(pointing.z(), -1.0, 1.0)), radians(-25), radians(35));
    arm.pronation = std::lerp(arm.pronation, allowed, weight);
    arm.flex = std::lerp(arm.flex, flex, weight);
    arm.deviation = std::lerp(arm.deviation, deviation, weight);
}

void lay_hand(const Body& body, Controls& controls, Side side, double yaw, double weight) {
    const Quat to_chest = chest_frame(body, controls).rotation.conjugate();
    turn_hand(controls.arms[side], sided(side, to_chest * scene::ahead(yaw)),
              sided(side, to_chest * -Vec3::UnitY()), weight);
    controls.arms[side].hand = mix(controls.arms[side].hand, shape_of(scene::Hand::flat), weight);
}

}  // namespace cueline::motionlib
