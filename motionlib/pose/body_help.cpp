#include "motionlib/pose/body_help.h"

#include "ik/solver.h"
#include "motionlib/body/rig.h"
#include "motionlib/pose/postures.h"

namespace cueline::motionlib {
namespace {

using scene::Part;

constexpr double knot_spacing = 0.07;  // metres
constexpr int most_knots = 120;
constexpr double comfortable_reach = 0.93;  // of the arm; the rest is left for the closed-form solver

ik::Problem standing_problem(const Body& body, const std::vector<ik::Frame>& frames, bool for_a_hand) {
    ik::Problem problem{.root_stiffness = (for_a_hand ? 5 : 12) / std::pow(body.scale, 2),
                        .balance = ik::Balance{Vec3(0, 0, 0.045) * body.scale, 0.075 * body.scale},
                        .tolerance = 0.002 * body.scale};
    problem.freedoms = {{joint::hips, 1.6}, {joint::spine, 3.5}, {joint::spine1, 3}, {joint::spine2, 2.5}};
    for (const Side side : both_sides) {
        const int foot = on_side(side, joint::left_foot);
        problem.targets.push_back({foot, frames[foot].position, frames[foot].rotation, true});
        for (const int leg : {joint::left_up_leg, joint::left_leg, joint::left_foot}) {
            problem.freedoms.push_back({on_side(side, leg), 0.25});
        }
    }
    return problem;
}

/// The trunk's joints turn about Y, X and Z, in that order.
void read_trunk(const Body& body, const ik::Configuration& solved, Controls& pose) {
    const auto euler = [&](int joint) {
        const double* angles = &solved.angles[ik::first_angle(body.skeleton, joint)];
        return Euler(angles[1], angles[0], angles[2]);
    };
    pose.pelvis = solved.root;
    pose.pelvis_turn = euler(joint::hips);
    for (int i = 0; i < 3; ++i) pose.spine[i] = euler(joint::spine + i);
}

}  // namespace

BodyHelp::BodyHelp(const Body& body, Part part, const scene::Curve& curve)
    : offsets_(remembered(scene::Recipe("help", body, part, curve),
                          [&] { return offsets_for(body, part, curve); })) {}

Track<Controls> BodyHelp::offsets_for(const Body& body, Part part, const scene::Curve& curve) {
    const Controls standing = resting(body);
    ik::Pose pose;
    solve_pose(body, standing, pose);
    const std::vector<ik::Frame> frames = ik::forward_kinematics(body.skeleton, pose);

    const bool for_a_hand = part == Part::left_hand || part == Part::right_hand;
    const Side side = part == Part::right_hand ? right : left;
    const int moved = for_a_hand           ? on_side(side, joint::left_hand)
                      : part == Part::head ? int(joint::head)
                                           : int(joint::spine2);
    ik::Problem problem = standing_problem(body, frames, for_a_hand);
    problem.targets.push_back({moved});
    if (for_a_hand) problem.freedoms.push_back({on_side(side, joint::left_arm), 0.02});

    const int gaps = std::clamp(int(curve.length() / (knot_spacing * body.scale) + 1e-6), 3, most_knots);
    std::vector<Controls> knots;
    for (int i = 0; i <= gaps; ++i) {
        const Vec3 place = curve.at(double(i) / gaps);
        Controls helped = standing;
        // A hanging arm is nearly straight, and needs no help to stay where it is.
        const double arm =
            body.arm() *
            std::lerp(comfortable_reach, 0.995,
                      scene::ease((place - frames[moved].position).norm() / body.scale, 0.3, 0.05));
        if (for_a_hand) {
            // The least movement would be to stoop on straight legs. People bend their knees, so start there.
            const double squat = scene::ease(place.y() / body.scale, 0.88, 0.0);
            helped.pelvis += Vec3(0, -0.44, -0.16) * squat * body.scale;
            helped.pelvis_turn.x() += scene::radians(32) * squat;
            helped.bend_spine({scene::radians(22) * squat, 0, 0});
        }
        const Vec3 shoulder = shoulder_place(body, helped, side);
        if (!for_a_hand || (place - shoulder).norm() > arm) {
            problem.targets.back().position =
                for_a_hand ? place : Vec3(place - curve.front() + frames[moved].position);
            if (for_a_hand)
                helped.arms[side] =
                    arm_to(body, helped, side, shoulder + arm * (place - shoulder).normalized());
            solve_pose(body, helped, pose);
            read_trunk(
                body,
                ik::solve(body.skeleton, ik::configuration_of(body.skeleton, pose), problem).configuration,
                helped);
        }
        const double stoop = helped.pelvis_turn.x() + helped.spine_turn().x();
        const double cramped = scene::ease(chest_frame(body, helped).position.y() / body.scale, 1.0, 0.55);
        const ArmControls hanging =
            difference({.arms = {arm_at(stoop * (0.85 - 0.6 * cramped), 0, scene::radians(70) * cramped)}},
                       {.arms = {arm_at(0, 0, 0)}})
                .arms[left];
        Controls& offset = knots.emplace_back(difference(helped, standing));
        offset.arms = {hanging, hanging};
        if (part != Part::head) offset.head.x() = -0.4 * stoop;
    }
    Track<Controls> offsets;
    for (int i = 0; i <= gaps; ++i) {
        const bool end = i == 0 || i == gaps;
        offsets.add(double(i) / gaps,
                    end ? knots[i] : mix(knots[i], mix(knots[i - 1], knots[i + 1], 0.5), 0.5));
    }
    return offsets;
}

void BodyHelp::apply(double share, double weight, const Mark& mark, Controls& pose) const {
    Controls offset = offsets_->at(share);
    offset.pelvis = scene::turned(offset.pelvis, mark.facing);
    each_channel([&](double& x, double help) { x += weight * help; }, pose, offset);
}

}  // namespace cueline::motionlib
