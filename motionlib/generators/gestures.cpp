// The gestures that are made by formula, rather than by following a curve.
#include "motionlib/generators/gestures.h"

#include "motionlib/body/rig.h"
#include "motionlib/generators/envelope.h"
#include "motionlib/pose/aiming.h"

namespace cueline::motionlib {
namespace {

using scene::ease;
using scene::Part;
using scene::radians;

/// Turns the head to `target`. The trunk takes what is too much for the neck.
void face(const Body& body, const Vec3& target, double weight, Controls& pose) {
    const Vec3 eye = eye_place(body, pose);
    const double yaw = bearing(body, chest_frame(body, pose).rotation, target - eye).y();
    pose.bend_spine(
        {0,
         weight * within(yaw * (0.12 + 0.28 * ease(std::abs(yaw), radians(40), radians(110))), radians(48)),
         0});
    const Euler rest = bearing(body, chest_frame(body, pose).rotation, target - eye);
    pose.head =
        mix(pose.head, Euler(within(rest.x(), radians(55)), within(rest.y(), radians(82)), 0), weight);
}

}  // namespace

Skill point(const Body& body, const Gesture& gesture) {
    const Side side = gesture.side();
    return enveloped(body, gesture.energy, {0.55, 0.8, 0.65}, [=, &body](const Moment& now, Controls& pose) {
        const Vec3 target = gesture.target(now.time);
        face(body, target, ease(now.weight, 0, 0.7), pose);
        const Vec3 shoulder = shoulder_place(body, pose, side);
        const Quat chest = chest_frame(body, pose).rotation;
        // An arm cannot point through its own body.
        Euler way = bearing(body, chest, target - shoulder);
        way.y() = outward(side) * std::clamp(outward(side) * way.y(), -radians(50), radians(115));
        const Vec3 along = rotation_of(way) * Vec3::UnitZ();
        ArmControls arm = arm_to(body, pose, side, shoulder + chest * along * body.arm() * 1.03);
        turn_hand(arm, sided(side, along), {-0.7, -0.7, 0});
        arm.hand = shape_of(scene::Hand::point);
        pose.arms[side] = mix(pose.arms[side], arm, now.weight);
        pose.arms[side].elbow += radians(200) * now.weight * (1 - now.weight);
    });
}

Skill rotate(const Body& body, const Gesture& gesture) {
    const Side side = gesture.side();
    const Part part = gesture.part;
    const double way = std::copysign(std::min(vigour(gesture.energy), 1.1), gesture.angle);
    const double hips_help = part == Part::hips && gesture.standing_still() ? 1 : 0;
    return enveloped(body, gesture.energy, {0.7, 0.35, 0.75}, [=, &body](const Moment& now, Controls& pose) {
        const double turn = way * now.weight;
        if (part == Part::head) {
            pose.head.y() += radians(70) * turn;
        } else if (part == Part::hips || part == Part::chest) {
            pose.bend_spine({0, radians(46) * turn, 0});
            pose.pelvis_turn.y() += radians(10) * turn * hips_help;
        } else if (part >= Part::left_elbow) {
            const double outward_turn = outward(side) * way;
            ArmControls arm = arm_at(radians(20), radians(22), radians(40), radians(45) * outward_turn);
            arm.pronation = -radians(75) * outward_turn;
            pose.arms[side] = mix(pose.arms[side], arm, now.weight);
        } else {
            // On the heel, with the toes up and the weight on the other leg.
            LegControls& leg = pose.legs[side];
            const auto heel = [&] { return Vec3(-body.heel * scene::ahead(leg.turn.y())); };
            const Vec3 before = heel();
            leg.turn += Vec3(-radians(14) * ease(now.weight, 0, 0.3), radians(40) * turn, 0);
            leg.sole += before - heel();
            pose.pelvis += scene::turned(Vec3(-outward(side) * 0.04, -0.004, 0), pose.pelvis_turn.y()) *
                           body.scale * now.weight;
        }
    });
}

Skill wait(const Body& body, const Gesture& gesture) {
    return {.phases = {Phase::still(gesture.seconds * body.tempo, 0.3, 20)},
            .bake = [](const Timing&, Animation&) {}};
}

Skill take_time(const Body& /*body*/, const Gesture& gesture) {
    return {.phases = {Phase::fixed(gesture.seconds)}, .bake = [](const Timing&, Animation&) {}};
}

Skill look(const Body& body, const Gesture& gesture) {
    const double turning = 0.55 * body.tempo / vigour(gesture.energy);
    return {.phases = {{turning}, Phase::still(0.6 * body.tempo, 0.2, 20)},
            .bake = [=, &body](const Timing& timing, Animation& animation) {
                const Clock& clock = timing.clock;
                const double lets_go = std::max(timing.held_until, clock.end());
                animation.overlay(clock.start(), lets_go + 1.3 * turning,
                                  [=, &body](double time, Controls& pose) {
                                      const double weight = scene::glide(clock(time), 0, turning) *
                                                            scene::glide(time - lets_go, 1.3 * turning, 0);
                                      face(body, gesture.target(time), weight, pose);
                                  });
            }};
}

}  // namespace cueline::motionlib
