#include "motionlib/pose/keeping_clear.h"

#include "motionlib/body/rig.h"
#include "scene/easing.h"

namespace cueline::motionlib {
namespace {

using Solids = std::span<const scene::Solid* const>;

// Metres.
constexpr double skin_depth = 0.012;    // that a joint keeps from a surface
constexpr double edge_width = 0.04;     // over which a face comes into sight
constexpr double longest_thrust = 0.8;  // through a wall

/// The move that takes a point out of a solid, by the faces that are turned to the joint from which its limb
/// hangs. So a hand never comes out on the far side of a wall.
Vec3 way_out(const scene::Solid& solid, const Vec3& root, const Vec3& point) {
    const Vec3 half = solid.block.size / 2;
    const Vec3 middle(0, half.y(), 0);
    const Vec3 from = solid.to_local(root) - middle;
    const Vec3 at = solid.to_local(point) - middle;
    Vec3 move = Vec3::Zero();
    double total = 0;
    double hold = 0;
    double most = HUGE_VAL;  // so that the move dies away toward the other faces, and is not cut off at them
    for (int axis = 0; axis < 3; ++axis) {
        const double side = std::copysign(1.0, from[axis]);
        const double seen = scene::ease(std::abs(from[axis]) - half[axis], 0, 2 * edge_width);
        const double depth = half[axis] + skin_depth - side * at[axis];
        if (depth <= 0) return Vec3::Zero();
        const double far_face = 2 * half[axis] + skin_depth + (axis == 1 ? 0 : seen * longest_thrust) - depth;
        most = std::min({most, 2 * far_face, 2 * depth + seen});
        const double weight = seen / std::pow(depth, 4);
        move[axis] = weight * side * depth;
        total += weight;
        hold = std::max(hold, seen);
    }
    if (total == 0 || most <= 0) return Vec3::Zero();
    return solid.outward(move.normalized() * hold * std::min(move.norm() / total, most));
}

/// The move that takes all the points of a hand or a foot out of all the solids.
Vec3 way_out(Solids solids, const Vec3& root, std::initializer_list<Vec3> points) {
    Vec3 move = Vec3::Zero();
    for (const scene::Solid* solid : solids) {
        for (const Vec3& point : points) move += way_out(*solid, root, point + move);
    }
    return move;
}

/// The elbow, the wrist and the tips of the fingers.
std::array<Vec3, 3> joints_of_arm(const Body& body, const Controls& pose, Side side) {
    const ArmControls& arm = pose.arms[side];
    const Quat chest = chest_frame(body, pose).rotation;
    const auto along = [&](const Quat& bone, double length) -> Vec3 {
        return chest * sided(side, Vec3(bone * Vec3(length, 0, 0)));
    };
    const Quat upper = Quat(arm.shoulder).normalized();
    const Quat lower = upper * rotation_of({arm.pronation, -std::max(arm.elbow, 0.0), 0});
    const Quat hand = lower * rotation_of({0, 0, -arm.flex}) * rotation_of({0, arm.deviation, 0});
    const Vec3 elbow = shoulder_place(body, pose, side) + along(upper, body.upper_arm);
    const Vec3 wrist = elbow + along(lower, body.forearm);
    return {elbow, wrist, wrist + along(hand, body.offset(joint::left_hand_end).norm())};
}

void clear_arm(const Body& body, Solids solids, Side side, Controls& pose) {
    constexpr int rounds = 5;
    const Vec3 root = chest_frame(body, pose).position;
    double lowest = std::min(pose.legs[left].sole.y(), pose.legs[right].sole.y()) + skin_depth;
    for (int round = 0; round < rounds; ++round) {
        const auto [elbow, wrist, tip] = joints_of_arm(body, pose, side);
        const Vec3 of_elbow = way_out(solids, root, {elbow});
        Vec3 of_hand = way_out(solids, root, {wrist + of_elbow, tip + of_elbow});
        // Whatever has been done to it, the hand goes no lower than the floor.
        if (round == 0) lowest = std::min({lowest, wrist.y(), tip.y()});
        of_hand.y() = std::max(of_hand.y(), lowest - std::min(wrist.y(), tip.y()) - of_elbow.y());
        if (of_elbow.isZero() && of_hand.isZero()) return;

        // The elbow bends to suit the new distance, and the arm turns as a whole, so it keeps its own plane.
        ArmControls& arm = pose.arms[side];
        const Vec3 shoulder = shoulder_place(body, pose, side);
        const Vec3 wanted = wrist + of_elbow + of_hand - shoulder;
        const double shrinking = std::max(0.0, (wrist - shoulder).squaredNorm() - wanted.squaredNorm());
        const double bending =
            shrinking / (2 * body.upper_arm * body.forearm * std::max(std::sin(arm.elbow), 0.8));
        arm.elbow = std::max(arm.elbow, std::min(arm.elbow + bending, scene::radians(150)));
        const Quat to_chest = chest_frame(body, pose).rotation.conjugate();
        const auto turn = [&](const Vec3& from, const Vec3& to) {
            const Quat arc = arc_between(sided(side, Vec3(to_chest * from)).normalized(),
                                         sided(side, Vec3(to_chest * to)).normalized());
            arm.shoulder = (arc * Quat(arm.shoulder).normalized()).coeffs();
        };
        turn(joints_of_arm(body, pose, side)[1] - shoulder, wanted);
        const Vec3 moved = joints_of_arm(body, pose, side)[0];
        turn(moved - shoulder, moved + way_out(solids, root, {moved}) - shoulder);
    }
}

void clear_leg(const Body& body, Solids solids, Side side, Controls& pose) {
    LegControls& leg = pose.legs[side];
    const Vec3 ankle = ankle_place(body, leg);
    const Vec3 toes = body.offset(joint::left_toe) + body.offset(joint::left_toe_end);
    const Vec3 tip = ankle + rotation_of({leg.turn.x() * (leg.turn.x() > 0 ? 1 - 0.3 * leg.grip : 1),
                                          leg.turn.y(), leg.turn.z()}) *
                                 toes;
    // What stands on the floor has no underside to slip out by.
    const Vec3 lift(0, edge_width, 0);
    leg.sole += scene::level(way_out(solids, {pose.pelvis.x(), ankle.y() + edge_width, pose.pelvis.z()},
                                     {ankle + lift, tip + lift}));
}

void duck(const Body& body, Solids solids, Controls& pose) {
    const double crown = pose.pelvis.y() + scene::standard_height * body.stature - body.hip_height;
    double excess = 0;
    for (const scene::Solid* solid : solids) {
        const double underside = solid->block.base.at.y();
        const double is_overhead =
            scene::ease(underside - pose.pelvis.y(), 0.35 * body.stature, 0.5 * body.stature);
        const double nearness =
            scene::ease(solid->offset_on_plan(pose.pelvis).norm() / body.stature, 0.9, 0.4);
        excess = std::max(excess, (crown + 0.04 - underside) * is_overhead * nearness);
    }
    if (excess <= 0) return;
    const double bow = std::min(2.5 * excess / body.stature, 0.5);
    pose.pelvis.y() -= std::max(0.0, excess - 0.3 * bow * bow * body.stature);
    pose.bend_spine({bow, 0, 0});
    pose.head.x() += 0.6 * bow;
}

}  // namespace

double span_of(const Body& body) {
    return body.shoulder_height - body.hip_height + body.arm() + 0.25 * body.stature;
}

void keep_clear(const Body& body, Solids solids, Controls& pose) {
    duck(body, solids, pose);
    for (const Side side : both_sides) {
        clear_arm(body, solids, side, pose);
        clear_leg(body, solids, side, pose);
    }
}

}  // namespace cueline::motionlib
