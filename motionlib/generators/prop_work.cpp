#include "motionlib/generators/prop_work.h"

#include "motionlib/body/rig.h"
#include "motionlib/generators/locomotion/trajectory.h"
#include "motionlib/generators/travel.h"
#include "motionlib/pose/body_help.h"
#include "motionlib/pose/keeping_clear.h"
#include "scene/easing.h"

namespace cueline::motionlib {
namespace {

using scene::ease;
using scene::radians;

constexpr double setting = 0.9;  // seconds for a pusher to get the hands on, and off

/// The part of a push in which the load moves.
Clock moving_part(const Pushing& pushing, const Clock& clock) {
    return Clock({{clock.start() + setting, 0},
                  {std::max(clock.end() - setting, clock.start() + setting + 0.1),
                   pushing.route->lap_durations()[0]}});
}

void glance_at(const Body& body, const Vec3& target, double weight, Controls& pose) {
    const Vec3 seen = chest_frame(body, pose).rotation.conjugate() * (target - eye_place(body, pose));
    const Vec3 way = (seen + Vec3(0, 0, 0.3 * body.scale)).normalized();
    pose.head += 0.7 * weight * (Euler(-way.y(), way.x(), 0) - pose.head);
}

/// With the fingers toward `yaw` in the world.
void hold_thumb_up(const Body& body, const Controls& pose, Side side, double yaw, double weight,
                   ArmControls& arm) {
    const Vec3 fingers = sided(side, Vec3(chest_frame(body, pose).rotation.conjugate() * scene::ahead(yaw)));
    turn_hand(arm, fingers, fingers.cross(Vec3::UnitY()).normalized(), weight);
}

}  // namespace

Skill handle(const Body& body, const Handling& handling) {
    std::vector<Vec3> grips;
    for (int i = 0; i <= 6; ++i)
        grips.push_back(handling.mark.to_local(handling.grip(handling.hold * i / 6)));
    const scene::Curve course(grips);
    const std::optional help =
        handling.standing ? std::optional(BodyHelp(body, hand_of(handling.side), course)) : std::nullopt;

    const double unit = body.tempo / std::sqrt(vigour(handling.energy));
    const double there = (0.6 + 0.7 * ease(grips[0].y() / body.scale, 0.9, 0.1)) * unit;
    const double work = handling.seconds / std::pow(vigour(handling.energy), 2);
    const double lets_go = there + handling.hold * work;
    const double end = std::max(there + work, lets_go + there);
    return {
        .phases = {{there}, {work, 0.7, 1.5}, {std::max(end - there - work, 0.05)}},
        .moment = [=](double share) { return there + share * work; },
        .bake =
            [=, &body](const Timing& timing, Animation& animation) {
                const Clock& clock = timing.clock;
                animation.overlay(clock.start(), clock.end(), [=, &body](double time, Controls& pose) {
                    const double t = clock(time);
                    const double weight =
                        scene::glide(t, 0, there) * scene::glide(t, lets_go + there, lets_go);
                    // The hand slows to a stop just after it has let go.
                    const double held =
                        std::min(t, lets_go) + 0.05 * (1 - std::exp(-std::max(t - lets_go, 0.0) / 0.05));
                    const Vec3 grip = handling.grip(scene::ramp(held, there, there + work));
                    if (help)
                        help->apply(course.nearest(handling.mark.to_local(grip)).share, weight, handling.mark,
                                    pose);
                    if (handling.is_watched) glance_at(body, grip, weight, pose);
                    ArmControls arm = arm_to(body, pose, handling.side, grip);
                    hold_thumb_up(body, pose, handling.side, handling.mark.facing, 0.85, arm);
                    // It is open on its way, unless it is full, and closes as it arrives.
                    const scene::HandShape free = arm.hand.y() > 0 ? arm.hand : shape_of(scene::Hand::open);
                    arm.hand = mix(free, handling.hand,
                                   ease(t, there - 0.08, there + 0.1) * ease(t, lets_go + 0.15, lets_go));
                    // On its way to a grip above the waist the forearm comes up first, clear of any
                    // table's edge.
                    ArmControls tucked = arm_at(radians(-18), radians(14) + body.arm_spread, radians(112));
                    tucked.hand = arm.hand;
                    const double lifting =
                        2.4 * weight * (1 - weight) *
                        ease(grip.y() - handling.mark.at.y(), 0.6 * body.scale, 0.85 * body.scale);
                    ArmControls& moved = pose.arms[handling.side];
                    moved = mix(mix(moved, arm, weight), tucked, lifting);
                    // On its way to a low one it goes round the knee.
                    const double low =
                        ease(grip.y() - handling.mark.at.y(), 0.6 * body.scale, 0.3 * body.scale);
                    moved = swung_out(moved, radians(70) * weight * (1 - weight) * low);
                });
            }};
}

void hold(const Body& body, Side side, const Load& load, double weight, Controls& pose) {
    ArmControls holding = arm_at(radians(4), radians(9) + body.arm_spread, radians(82), -radians(4));
    holding.hand = scene::grip_round(load.thickness / body.arm_scale);
    if (load.box) {
        const Vec3 wrist(load.box->x() / 2 + palm_to_wrist, 0.16 * body.stature,
                         body.front + load.box->z() / 2 - 0.06);
        holding =
            arm_to(body, pose, side, Mark{pose.pelvis, pose.pelvis_turn.y()}.to_world(sided(side, wrist)));
        holding.hand = shape_of(scene::Hand::flat);
    }
    holding.pronation = holding.flex = 0;
    ArmControls& arm = pose.arms[side];
    arm = mix(arm, holding, (load.box ? 1 : 0.88) * weight);
    arm.hand = mix(arm.hand, holding.hand, weight);
    hold_thumb_up(body, pose, side, pose.pelvis_turn.y(), weight, arm);
}

void carry(Animation& animation, Side side, Span span, const Load& load) {
    constexpr double fade = 0.4;  // seconds; under the gestures that take and leave the thing
    animation.overlay(
        span.start - 1e-3, span.end + fade, [=, &body = animation.body()](double time, Controls& pose) {
            hold(body, side, load, ease(time - span.start, fade, 2 * fade) * ease(time - span.end, fade, 0),
                 pose);
        });
}

void carry_with_the_other_hand(Animation& animation, Span span, const Vec3& box) {
    constexpr double fade = 0.6;  // seconds
    animation.finish(span.start, span.end, [=, &body = animation.body()](double time, Controls& pose) {
        const double facing = pose.pelvis_turn.y();
        const Vec3 across = scene::turned({box.x() + 2 * palm_to_wrist, 0, 0}, facing);
        ArmControls arm = arm_to(body, pose, right, wrist_place(body, pose, left) - across);
        hold_thumb_up(body, pose, right, facing, 1, arm);
        arm.hand = shape_of(scene::Hand::flat);
        pose.arms[right] =
            mix(pose.arms[right], arm,
                scene::glide(time - span.start, 0, fade) * scene::glide(span.end - time, 0, fade));
    });
}

void swing_freely(Animation& animation, Side side, Span span) {
    constexpr double fade = 0.2;  // seconds
    animation.overlay(
        span.start, span.end + 2 * fade, [=, &base = animation.base()](double time, Controls& pose) {
            ArmControls free = base.at(time).arms[side];
            free.hand = pose.arms[side].hand;
            pose.arms[side] = blended(pose.arms[side], free,
                                      ease(time - span.start, 0, fade) * ease(time - span.end, 2 * fade, 0));
        });
}

std::function<Mark(double time)> course_of_load(const Body& body, const Pushing& pushing,
                                                const Clock& clock) {
    Journey middle = pushing.journey;
    middle.aside = 0;
    const Clock moving = moving_part(pushing, clock);
    return [trajectory = Trajectory(body, middle, *pushing.route, {moving}, {moving.start(), moving.end()}),
            ahead = pushing.ahead](double time) {
        const Mark mark = trajectory.mark(std::clamp(time, trajectory.start(), trajectory.end()));
        return Mark{mark.to_world({0, 0, ahead}), mark.facing};
    };
}

Skill push(const Body& body, const Pushing& pushing) {
    const Vec3 wrist(0.16 * body.stature, std::min(pushing.height, 0.8 * body.shoulder_height), pushing.face);
    const Skill walking = go(body, pushing.journey, pushing.route);
    const double walk = walking.phases[0].seconds;

    Skill skill{.phases = {Phase::fixed(setting), {walk, 0.75, 1.6, Wait::after}, Phase::fixed(setting)}};
    skill.moment = [=](double share) { return setting + share * walk; };
    skill.bake = [=, &body](const Timing& timing, Animation& animation) {
        const Clock& clock = timing.clock;
        walking.bake({moving_part(pushing, clock)}, animation);
        animation.overlay(
            clock.start(), clock.end(),
            [=, &body, load = course_of_load(body, pushing, clock)](double time, Controls& pose) {
                const double weight = scene::glide(time - clock.start(), 0, setting) *
                                      scene::glide(clock.end() - time, 0, setting);
                const Mark mark = load(time);
                // The lower the load, the deeper the stoop.
                const double low = ease(wrist.y() / body.scale, 1.2, 0.35);
                pose.pelvis += weight *
                               scene::turned(Vec3(0, -0.05 - 0.2 * low, 0.02 - 0.04 * low), mark.facing) *
                               body.scale;
                pose.pelvis_turn.x() += weight * radians(22 + 34 * low);
                pose.bend_spine({weight * radians(10 + 18 * low), 0, 0});
                pose.head.x() -= weight * radians(18 + 26 * low);
                for (const Side side : both_sides) {
                    const Vec3 grip =
                        mark.to_world(sided(side, wrist) + Vec3(pushing.journey.aside, 0, -pushing.ahead));
                    pose.arms[side] = mix(pose.arms[side], arm_to(body, pose, side, grip), weight);
                    lay_hand(body, pose, side, mark.facing, weight);
                }
                const double depth = 2 * (pushing.ahead - pushing.face - 0.05);
                const scene::Solid solid({mark, {3 * depth, pushing.height - 0.02, depth}});
                keep_clear(body, {std::array{&solid}}, pose);
            });
    };
    return skill;
}

}  // namespace cueline::motionlib
