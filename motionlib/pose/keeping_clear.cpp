#include "motionlib/pose/keeping_clear.h"

#include "motionlib/body/rig.h"
#include "scene/easing.h"

namespace cueline::motionlib {
namespace {

using Solids = std::span<const scene::Solid* const>;

// Metres.
constexpr double skin_depth = 0.012;        // that a joint keeps from a surface
constexpr double coming_into_sight = 0.12;  // of a face, as the root of a limb passes its plane
constexpr double seam = 0.055;  // by which a solid reaches sideways, so that two in a row are as one
constexpr double instep = 0.04;
constexpr double above_a_riser = 0.3;
constexpr double longest_thrust = 0.8;  // through a wall

/// The move that takes a point out of a solid, toward the faces that are turned to the joint from which its
/// limb hangs. So a hand never comes out on the far side of a wall, and slides round an edge without a jump.
Vec3 way_out(const scene::Solid& solid, const Vec3& root, const Vec3& point) {
    const Vec3 half = solid.block.size / 2;
    const Vec3 middle(0, half.y(), 0);
    const Vec3 from = solid.to_local(root) - middle;
    const Vec3 at = solid.to_local(point) - middle;
    Vec3 way;
    double length = HUGE_VAL;
    for (int axis = 0; axis < 3; ++axis) {
        const double side = std::copysign(1.0, from[axis]);
        const double seen = scene::ease(std::abs(from[axis]) - half[axis], 0, coming_into_sight);
        const double depth = half[axis] + std::lerp(seam, skin_depth, seen) - side * at[axis];
        const double to_the_far_face =
            half[axis] + seam + (axis == 1 ? 0 : seen * longest_thrust) + side * at[axis];
        if (depth <= 0 || to_the_far_face <= 0) return Vec3::Zero();
        // The move dies away toward the faces that are out of sight, and is not cut off at them.
        way[axis] = side * seen;
        length = std::min({length, depth, to_the_far_face});
    }
    return solid.outward(length * way);
}

/// The move that takes all the points out of everything. Two things that push the same way count once.
Vec3 way_out(const Obstacles& near, const Vec3& root, std::initializer_list<Vec3> points) {
    Eigen::AlignedBox3d moves(Vec3::Zero());
    for (const Vec3& point : points) {
        for (const scene::Solid* solid : near.solids) {
            if (!solid->block.walkable) moves.extend(way_out(*solid, root, point));
        }
        if (near.terrain != nullptr) moves.extend(near.terrain->way_out(root, point, skin_depth));
    }
    return moves.min() + moves.max();
}

struct Arm {
    Arm(const Body& body, const Controls& pose, Side side) : shoulder(shoulder_place(body, pose, side)) {
        const ArmControls& arm = pose.arms[side];
        const Quat chest = chest_frame(body, pose).rotation;
        const auto in_the_world = [&](const Quat& bone, const Vec3& local) -> Vec3 {
            return chest * sided(side, Vec3(bone * local));
        };
        const Quat upper = Quat(arm.shoulder).normalized();
        const Quat lower = upper * rotation_of({arm.pronation, -std::max(arm.elbow, 0.0), 0});
        const Quat hand = lower * rotation_of({0, 0, -arm.flex}) * rotation_of({0, arm.deviation, 0});
        elbow = shoulder + in_the_world(upper, body.upper_arm * Vec3::UnitX());
        wrist = elbow + in_the_world(lower, body.forearm * Vec3::UnitX());
        tip = wrist + in_the_world(hand, body.offset(joint::left_hand_end));
        back_of_the_hand = in_the_world(hand, Vec3::UnitY());
    }

    Vec3 shoulder;
    Vec3 elbow;
    Vec3 wrist;
    Vec3 tip;
    Vec3 back_of_the_hand;  ///< a unit
};

/// Fingers that meet something head on bend back, as they do on a wall.
void bend_wrist(const Arm& arm, const Vec3& push, ArmControls& controls) {
    const Vec3 hand = arm.tip - arm.wrist;
    const double lift = push.dot(arm.back_of_the_hand) + 2 * std::max(0.0, -push.dot(hand.normalized()));
    const double flex = controls.flex - lift / hand.norm();
    controls.flex = std::clamp(flex, std::min(controls.flex, scene::radians(-88)),
                               std::max(controls.flex, scene::radians(60)));
}

/// The shortest turn at the shoulder that takes one direction in the world to another.
void swing_arm(const Body& body, Side side, const Vec3& from, const Vec3& to, Controls& pose) {
    const Quat to_chest = chest_frame(body, pose).rotation.conjugate();
    const Quat arc = arc_between(sided(side, Vec3(to_chest * from)).normalized(),
                                 sided(side, Vec3(to_chest * to)).normalized());
    pose.arms[side].shoulder = (arc * Quat(pose.arms[side].shoulder).normalized()).coeffs();
}

/// The elbow bends to suit the new distance, and the arm turns as a whole, so it keeps its own plane. The
/// steps are damped, since the exact answer would snap a straight elbow.
void move_wrist(const Body& body, Side side, const Vec3& target, Controls& pose) {
    constexpr int steps = 2;
    double& elbow = pose.arms[side].elbow;
    const Vec3 shoulder = shoulder_place(body, pose, side);
    const double bones = 2 * body.upper_arm * body.forearm;
    const double wanted =
        ((target - shoulder).squaredNorm() - std::pow(body.upper_arm, 2) - std::pow(body.forearm, 2)) / bones;
    for (int step = 0; step < steps; ++step) {
        const double bending = std::max(0.0, std::cos(elbow) - wanted) / std::max(std::sin(elbow), 0.6);
        elbow = std::max(elbow, std::min(elbow + bending, scene::radians(150)));
    }
    swing_arm(body, side, Arm(body, pose, side).wrist - shoulder, target - shoulder, pose);
}

/// What one arm has to stay out of.
class Surroundings {
public:
    Surroundings(const Body& body, const Obstacles& near, const Controls& pose, const Arm& arm)
        : near_(near),
          root_(chest_frame(body, pose).position),
          floor_(std::min(pose.legs[left].sole.y(), pose.legs[right].sole.y())),
          // On a bed, on a ladder or in the air the feet are not on the floor, and a hand may well be below
          // them.
          is_underfoot_(nearness_to_the_floor(body, pose) * scene::ease(root_.y() - floor_, 0.02, 0.08) *
                        scene::ease(arm.wrist.y() - floor_, -0.1, 0)) {}

    Vec3 out(std::initializer_list<Vec3> points, double longest_move = HUGE_VAL) const {
        Vec3 move = way_out(near_, root_, points);
        for (const Vec3& point : points)
            move.y() += is_underfoot_ * std::max(0.0, floor_ - point.y() - move.y());
        return move / std::max(move.norm() / longest_move, 1.0);
    }

private:
    Obstacles near_;
    Vec3 root_;
    double floor_;
    double is_underfoot_;
};

/// Each part is moved once. To go round again would make a small change in the pose into a large one.
void move_arm(const Body& body, const Surroundings& near, Side side, double longest_move, Controls& pose) {
    Arm arm(body, pose, side);
    const Vec3 of_hand = near.out({arm.wrist, arm.tip}, longest_move);
    if (!of_hand.isZero()) {
        // The hand turns with the forearm, and its tip is put back where it should be.
        const Vec3 tip = arm.tip + of_hand;
        move_wrist(body, side, arm.wrist + of_hand, pose);
        arm = {body, pose, side};
        const Vec3 way = of_hand.normalized();
        move_wrist(body, side, arm.wrist + way * std::clamp(way.dot(tip - arm.tip), 0.0, of_hand.norm()),
                   pose);
        arm = {body, pose, side};
    }
    constexpr double leverage = 2.5;  // the fingers go so many times as far as the elbow
    const Vec3 of_elbow = near.out({arm.elbow}, longest_move / leverage);
    if (of_elbow.isZero()) return;
    // An elbow that points straight at a wall can only drop.
    const Vec3 upper = arm.elbow - arm.shoulder;
    const double dropping = 2 * std::max(0.0, -scene::level(of_elbow).dot(upper.normalized()));
    swing_arm(body, side, upper, upper + 1.3 * of_elbow - dropping * Vec3::UnitY(), pose);
}

void clear_arm(const Body& body, const Obstacles& obstacles, Side side, Controls& pose) {
    const Arm arm(body, pose, side);
    const Surroundings near(body, obstacles, pose, arm);
    if (near.out({arm.elbow, arm.wrist, arm.tip}).isZero()) return;
    bend_wrist(arm, near.out({arm.tip}) - near.out({arm.wrist}), pose.arms[side]);
    move_arm(body, near, side, HUGE_VAL, pose);
}

/// Toes that graze a riser ride up it.
double rise_over_treads(Solids solids, const Vec3& toes) {
    constexpr double nosing = 0.015;
    double rise = 0;
    for (const scene::Solid* tread : solids) {
        if (!tread->block.walkable) continue;
        const Vec3 depths = tread->block.size / 2 - tread->to_local(toes).cwiseAbs();
        const double below = tread->block.top() - toes.y();
        rise =
            std::max(rise, std::min({below, 2 * (std::min(depths.x(), depths.z()) + nosing), 0.4 - below}));
    }
    return rise;
}

void clear_leg(const Body& body, const Obstacles& near, Side side, Controls& pose) {
    LegControls& leg = pose.legs[side];
    const Vec3 ankle = ankle_place(body, leg);
    const Vec3 tip = toe_tip(body, leg);
    // What stands on the floor has no underside to slip out by.
    const Vec3 lift(0, instep, 0);
    leg.sole += scene::level(way_out({near.solids}, {pose.pelvis.x(), ankle.y() + instep, pose.pelvis.z()},
                                     {ankle + lift, tip + lift}));
    leg.sole.y() += rise_over_treads(near.solids, tip);
    if (near.terrain == nullptr) return;
    // A level does not say which of its faces are risers, so its walls are felt for above any of those.
    const double height = std::max(pose.legs[left].sole.y(), pose.legs[right].sole.y()) + above_a_riser;
    const auto raised = [&](const Vec3& point) { return Vec3(point.x(), height, point.z()); };
    leg.sole += scene::level(way_out({{}, near.terrain}, raised(pose.pelvis), {raised(ankle), raised(tip)}));
}

/// Under the lintel of a door.
void duck(const Body& body, Solids solids, Controls& pose) {
    const double crown = pose.pelvis.y() + scene::standard_height * body.stature - body.hip_height;
    double excess = 0;
    for (const scene::Solid* solid : solids) {
        if (solid->prop) continue;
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

/// Of four even moments, for a time that share of the way from the second to the third: a cubic B-spline.
std::array<double, 4> spline_weights(double share) {
    const auto outer = [](double u) { return u * u * u / 6; };
    const auto inner = [](double u) { return (4 - 6 * u * u + 3 * u * u * u) / 6; };
    return {outer(1 - share), inner(share), inner(1 - share), outer(share)};
}

/// How far that spline goes in the time from one moment to the next.
Vec3 spline_rate(const std::array<Vec3, 4>& at, double share) {
    return (1 - share) * (1 - share) / 2 * (at[1] - at[0]) + (0.5 + share - share * share) * (at[2] - at[1]) +
           share * share / 2 * (at[3] - at[2]);
}

}  // namespace

double span_of(const Body& body) {
    return body.shoulder_height - body.hip_height + body.arm() + 0.25 * body.stature;
}

Vec3 toe_tip(const Body& body, const LegControls& leg) {
    const Euler bent(leg.turn.x() - leg.grip * std::max(leg.turn.x(), 0.0), leg.turn.y(), leg.turn.z());
    return ankle_place(body, leg) + rotation_of(leg.turn) * body.offset(joint::left_toe) +
           rotation_of(bent) * body.offset(joint::left_toe_end);
}

double nearness_to_the_floor(const Body& body, const Controls& pose) {
    const auto& [one, other] = pose.legs;
    const double height = pose.pelvis.y() - std::min(one.sole.y(), other.sole.y());
    return scene::ease(height / body.hip_height, 0.7, 0.55) * std::max(one.grip, other.grip);
}

void keep_clear(const Body& body, const Obstacles& near, Controls& pose) {
    duck(body, near.solids, pose);
    for (const Side side : both_sides) {
        clear_arm(body, near, side, pose);
        clear_leg(body, near, side, pose);
    }
}

void keep_clear(const Body& body, const Obstacles& near, const std::function<Controls(double)>& pose_at,
                double time, Controls& pose) {
    constexpr double moments_a_second = 20;
    duck(body, near.solids, pose);
    const double moment = std::floor(time * moments_a_second);
    const double share = time * moments_a_second - moment;
    const std::array weights = spline_weights(share);
    std::array<std::array<Vec3, 4>, 2> wrists;
    for (int i = 0; i < 4; ++i) {
        Controls free = pose_at((moment + i - 1) / moments_a_second);
        duck(body, near.solids, free);
        Controls clear = free;
        for (const Side side : both_sides) {
            wrists[side][i] = Arm(body, free, side).wrist;
            clear_arm(body, near, side, clear);
        }
        each_channel([&](double& x, double to, double from) { x += weights[i] * (to - from); }, pose.arms,
                     clear.arms, free.arms);
    }
    for (const Side side : both_sides) {
        // What is left is put right at once. That jolts a fast hand, which is soon out again anyway.
        const double speed = spline_rate(wrists[side], share).norm() * moments_a_second;
        const double last_nudge = std::lerp(0.052, 0.036, scene::ease(speed, 1, 2));  // metres
        move_arm(body, {body, near, pose, {body, pose, side}}, side, last_nudge, pose);
        clear_leg(body, near, side, pose);
    }
}

}  // namespace cueline::motionlib
