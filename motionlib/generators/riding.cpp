#include "motionlib/generators/riding.h"

#include "motionlib/body/track.h"
#include "motionlib/generators/passage.h"
#include "motionlib/playback/contact.h"
#include "motionlib/pose/posture_file.h"

namespace cueline::motionlib {
namespace {

using scene::Berth;
using scene::radians;

constexpr double wheel_radius = 0.16;  // metres

/// When each part of getting in is over, in seconds at an ordinary pace.
namespace boarding_time {
constexpr double takes_hold = 0.5;
constexpr double lets_go = 0.85;
constexpr double door_is_open = 1.2;
constexpr double in_the_gap = 1.75;
constexpr double foot_is_up = 2.1;
constexpr double foot_is_in = 2.5;
constexpr double on_the_seat = 2.9;
constexpr double other_foot_is_up = 3.2;
constexpr double seated = 3.55;
constexpr double door_is_shut = 4;
constexpr double end = 4.5;
}  // namespace boarding_time

Controls sitting_in(const Body& body, const Berth& berth) {
    return placed(with_arms(body, keys_in(body, berth).back()), mark_in(body, berth));
}

/// In the vehicle's frame: a foot goes in, the hips follow it under the roof, and then the other foot.
Track<Controls> climbing_in(const Body& body, const Berth& berth, const Controls& standing) {
    namespace when = boarding_time;
    const double out = berth.outward();
    const Side outer = out > 0 ? left : right;
    const Side inner = opposite(outer);
    const Controls seated = sitting_in(body, berth);
    const Vec3 over_the_sill(berth.hinge.x() - out * 0.04, berth.floor + 0.13,
                             berth.seat.z() + 0.42 * body.scale);
    const double stooping = std::min(seated.pelvis.y() + 0.17, 0.85 * body.hip_height);

    Track<Controls> keys;
    keys.add(when::in_the_gap, standing);
    Controls pose = standing;
    pose.pelvis += Vec3(out * 0.05, -0.09 * body.scale, -0.03);
    pose.pelvis_turn.x() = radians(14);
    pose.bend_spine({radians(16), 0, 0});
    pose.legs[inner] = {over_the_sill, {radians(15), -out * radians(25), 0}};
    for (ArmControls& arm : pose.arms) arm = arm_at(radians(38), radians(24) + body.arm_spread, radians(75));
    keys.add(when::foot_is_up, pose);

    pose.pelvis = {berth.hinge.x() - out * 0.06, stooping, seated.pelvis.z() - 0.02};
    pose.pelvis_turn = {radians(22), 0, 0};
    pose.bend_spine({radians(20), 0, -out * radians(8)});
    pose.head.x() = radians(8);
    // They stay level as the trunk stoops, and so clear of the thighs.
    for (ArmControls& arm : pose.arms) arm = arm_at(radians(58), radians(24) + body.arm_spread, radians(70));
    pose.legs[inner] = seated.legs[inner];
    keys.add(when::foot_is_in, pose);

    const LegControls outside = pose.legs[outer];
    pose = mix(pose, seated, 0.6);
    pose.pelvis = seated.pelvis + Vec3(out * 0.14, 0.01, 0);
    pose.legs[outer] = outside;
    keys.add(when::on_the_seat, pose);

    pose = mix(pose, seated, 0.7);
    pose.legs[outer] = {over_the_sill + Vec3(0, 0, 0.08), {0, out * radians(15), 0}};
    keys.add(when::other_foot_is_up, pose);
    keys.add(when::seated, seated);
    return keys;
}

double door_at(double time) {
    namespace when = boarding_time;
    // It is drawn half to as the last foot comes in, and then pulled shut.
    return scene::ease(time, when::takes_hold, when::door_is_open) *
           (1 - 0.6 * scene::ease(time, when::on_the_seat, when::seated + 0.1) -
            0.4 * std::pow(scene::ramp(time, when::seated + 0.1, when::door_is_shut), 2));
}

void work_the_door(const Body& body, const Boarding& boarding, double time, Controls& pose) {
    namespace when = boarding_time;
    const Berth& berth = boarding.berth;
    const bool is_outside = time < when::in_the_gap;
    const HandContact contact =
        is_outside ? HandContact{.hand = boarding.opens_with,
                                 .times = {0, when::takes_hold, when::lets_go, when::lets_go + 0.5}}
                   : HandContact{.hand = berth.outward() > 0 ? left : right,
                                 .times = {when::on_the_seat, when::seated, when::door_is_shut, when::end}};
    // The arms are held clear of the hips, as the trunk leans after the handle and steps round the door.
    for (ArmControls& arm : pose.arms)
        arm = mix(
            arm, arm_at(radians(25), radians(20) + body.arm_spread, radians(45)),
            scene::ease(time, 0, when::takes_hold) * scene::ease(time, when::in_the_gap, when::door_is_open));
    if (!contact.is_under_way(time)) return;
    const Vec3 along = berth.handle - berth.hinge;
    const Vec3 grip = is_outside ? Vec3(along + Vec3(berth.outward() * 0.08, 0, 0))
                                 : Vec3(-berth.outward() * 0.13, along.y(), 0.7 * along.z());
    const double angle = boarding.door_angle * door_at(std::min(time, contact.times[2] + 0.05));
    keep_contact(contact, time, {{boarding.vehicle.to_world(berth.hinge + scene::turned(grip, angle))}}, body,
                 pose);
}

}  // namespace

Mark mark_in(const Body& body, const Berth& berth) {
    return {scene::level(berth.seat - resting(body, built_in_posture("seated")).pelvis)};
}

std::vector<KeyPose> keys_in(const Body& body, const Berth& berth) {
    std::vector<KeyPose> keys = keys_to(body, built_in_posture("seated"), berth.seat.y());
    KeyPose& key = keys.back();
    key.pose.pelvis_turn.x() -= radians(10);
    key.pose.head.x() += radians(7);
    const double drop = std::min(key.pose.pelvis.y() - berth.floor - body.ankle_height, 0.45 * body.leg());
    const double stretch = std::min(std::sqrt(std::pow(0.84 * body.leg(), 2) - drop * drop), 0.66);
    for (LegControls& leg : key.pose.legs) {
        leg.sole.y() = key.pose.pelvis.y() - drop - body.ankle_height;
        leg.sole.z() = key.pose.pelvis.z() + stretch;
        leg.turn.x() = -radians(12);
    }
    key.wrist.y() += 0.09 * body.scale;
    if (berth.wheel) {
        key.wrist = mark_in(body, berth).to_local(*berth.wheel) + Vec3(wheel_radius + 0.02, 0, -0.09);
        key.flat = 0;
    }
    return keys;
}

BoardingSkill board(const Body& body, const Boarding& boarding) {
    namespace when = boarding_time;
    const Berth& berth = boarding.berth;
    const double unit = body.tempo / vigour(boarding.energy);
    const auto inward = [unit, gets_out = boarding.gets_out](double natural) {
        return gets_out ? when::end - natural / unit : natural / unit;
    };
    const Controls in_the_gap =
        placed(resting(body), {{berth.hinge.x() + berth.outward() * 0.27, 0, berth.seat.z() + 0.12},
                               -berth.outward() * radians(12)});
    const Passage stepping(body, placed(resting(body), berth.entry()), Vec3::Zero(), in_the_gap, Vec3::Zero(),
                           1);
    const auto pose_at = [=, climbing = climbing_in(body, berth, in_the_gap)](double time) {
        return placed(time < when::in_the_gap
                          ? stepping.at(scene::ramp(time, when::lets_go, when::in_the_gap))
                          : climbing.at(time),
                      boarding.vehicle);
    };
    const auto bake = [=, &body](const Timing& timing, Animation& animation) {
        const Clock& clock = timing.clock;
        animation.base().play(clock.start(), [=](double time) { return pose_at(inward(clock(time))); });
        if (boarding.gets_out) animation.base().rest(clock.end(), boarding.vehicle * boarding.berth.entry());
        animation.overlay(clock.start(), clock.end(), [=, &body](double time, Controls& pose) {
            work_the_door(body, boarding, inward(clock(time)), pose);
        });
    };
    // The work is from the door's first move to its last.
    const auto moment = [unit](double share) {
        return unit * std::lerp(when::takes_hold, when::door_is_shut, share);
    };
    return {{.phases = {{when::end * unit}}, .moment = moment, .bake = bake},
            [inward](double natural) { return door_at(inward(natural)); }};
}

Skill ride(const Body& body, const Berth& berth, std::vector<Phase> phases,
           std::function<scene::PropPose(double)> vehicle) {
    const auto pose_at = [=, &body, seated = sitting_in(body, berth)](const Clock& clock, double time) {
        constexpr double lag = 0.3;  // seconds
        const scene::PropPose now = vehicle(clock(time));
        const auto place = [&](double when) -> Vec3 { return vehicle(clock(when)).mark.at; };
        const Vec3 push =
            scene::turned(now.mark.at - 2 * place(time - lag) + place(time - 2 * lag), -now.mark.facing) /
            (lag * lag * gravity);
        const Euler sway = Euler(-0.35 * push.z(), 0, 0.4 * push.x()).cwiseMin(0.2).cwiseMax(-0.2);
        Controls pose = seated;
        pose.bend_spine(sway);
        pose.head -= 0.6 * sway;
        for (const Side side : berth.wheel ? std::span(both_sides) : std::span<const Side>()) {
            const double turn = radians(45) * std::tanh(2 * now.steering);
            const Vec3 rim =
                Eigen::AngleAxisd(-turn, Vec3::UnitZ()) * sided(side, Vec3(wheel_radius + 0.02, 0, -0.09));
            pose.arms[side] = arm_to(body, pose, side, *berth.wheel + rim, radians(10));
            pose.arms[side].hand = shape_of(scene::Hand::grip);
        }
        return placed(pose, now.mark);
    };
    return {.phases = std::move(phases), .bake = [pose_at](const Timing& timing, Animation& animation) {
                animation.base().play(timing.clock.start(), [pose_at, clock = timing.clock](double time) {
                    return pose_at(clock, time);
                });
            }};
}

}  // namespace cueline::motionlib
