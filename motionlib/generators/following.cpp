// The gestures in which a part of the body follows the drawn curve.
#include "motionlib/body/rig.h"
#include "motionlib/generators/envelope.h"
#include "motionlib/generators/gestures.h"
#include "motionlib/playback/drawn_pace.h"
#include "motionlib/pose/body_help.h"
#include "motionlib/pose/postures.h"

namespace cueline::motionlib {
namespace {

using scene::ease;
using scene::Part;
using scene::radians;

/// Seconds for a curve, at the standard height, at about this many metres a second.
double tracing_time(const Body& body, const scene::Curve& curve, double speed) {
    return 0.35 + curve.length() / body.scale / speed;
}

constexpr double after_a_kick = 0.5;  // seconds in which the foot comes back

double kicking_time(const Body& body, const scene::Curve& curve) {
    return 0.22 + 0.13 * curve.length() / body.scale;
}

/// From a share of the time to a share of the curve: away gently, on at an even pace, and gently in.
double traced(double share, double seconds) {
    const double edge = std::min(0.5, 0.4 / seconds);
    const auto rise = [&](double x) {
        const double u = scene::ramp(x, 0, edge);
        return edge * u * u * u * (1 - u / 2) + std::max(x - edge, 0.0);
    };
    const double x = std::clamp(share, 0.0, 1.0);
    return x < 0.5 ? rise(x) / (1 - edge) : 1 - rise(1 - x) / (1 - edge);
}

double time_share_of(double curve_share, double seconds) {
    double low = 0;
    double high = 1;
    while (high - low > 1e-7)
        (traced((low + high) / 2, seconds) < curve_share ? low : high) = (low + high) / 2;
    return low;
}

/// The seconds of an envelope in which the curve is traced: the pen's, or else the `natural` ones.
double sustain_for(const Body& body, const Gesture& gesture, double natural) {
    return gesture.pace ? gesture.pace->seconds() * std::sqrt(vigour(gesture.energy)) / body.tempo : natural;
}

/// As traced(), but at the pen's pace if that was drawn.
double traced_in(const Gesture& gesture, double share, double seconds) {
    return gesture.pace ? gesture.pace->share_at(share * gesture.pace->seconds()) : traced(share, seconds);
}

}  // namespace

Skill reach(const Body& body, const Gesture& gesture) {
    const Side side = gesture.side();
    const bool by_hand = gesture.part == Part::left_hand || gesture.part == Part::right_hand;
    const std::optional help = by_hand && gesture.standing_still() && gesture.is_as_drawn()
                                   ? std::optional(BodyHelp(body, gesture.part, gesture.curve))
                                   : std::nullopt;
    // If the body is not as the figure showed it, the curve goes along with the chest.
    const bool carried = gesture.passing || !gesture.is_as_drawn();
    const ik::Frame drawn_chest = chest_frame(body, resting(body, *gesture.drawn_posture));

    const double unit = body.tempo / vigour(gesture.energy);
    const double seconds = tracing_time(body, gesture.curve, 0.8);
    const double gap =
        (gesture.curve.front() - part_places(body, *gesture.drawn_posture)[index(gesture.part)]).norm();
    const double from = (0.2 + gap / body.scale) * unit;
    // At the pen's pace, the hand sets off at once and closes that gap on its way.
    const std::shared_ptr<const Progress>& pace = gesture.pace;
    const double to = pace ? std::max(pace->seconds(), from + 0.1) : from + seconds * unit;
    const double release = 0.8 * body.tempo;

    const auto apply = [=, &body](double share, double weight, Controls& pose) {
        const Vec3 drawn = gesture.curve.at(share);
        if (help) help->apply(share, weight, gesture.mark, pose);
        const Vec3 target = carried ? chest_frame(body, pose) *
                                          (drawn_chest.rotation.conjugate() * (drawn - drawn_chest.position))
                                    : gesture.mark.to_world(drawn);
        const double lifted = ease((drawn - gesture.curve.front()).norm() / body.scale, 0, 0.5);
        // The eyes go with the hand.
        const Vec3 seen = chest_frame(body, pose).rotation.conjugate() * (target - eye_place(body, pose));
        const Vec3 way = (seen + Vec3(0, 0, 0.5 * body.scale)).normalized();
        pose.head +=
            (gesture.passing ? 0 : 0.55 * weight * lifted) * (Euler(-way.y(), way.x(), 0) - pose.head);

        ArmControls arm = by_hand ? arm_to(body, pose, side, target) : elbow_to(body, pose, side, target);
        if (!by_hand) arm.elbow += radians(55) * lifted;
        arm.pronation += radians(45) * lifted;
        arm.flex -= radians(14) * lifted;
        if (arm.hand.y() <= 0)
            arm.hand = mix(arm.hand, shape_of(scene::Hand::open), 0.6 * lifted);  // unless it is full
        pose.arms[side] = mix(pose.arms[side], arm, weight);
        if (help)
            lay_hand(body, pose, side, gesture.mark.facing,
                     weight * ease(drawn.y() / body.scale, 0.33, 0.02));
    };
    return {.phases = {{from}, {to - from, 0.5, 2.5}, {0.1 * unit}},
            .moment =
                [=](double share) {
                    return pace ? pace->time_of(share) : std::lerp(from, to, time_share_of(share, seconds));
                },
            .bake =
                [=](const Timing& timing, Animation& animation) {
                    const Clock& clock = timing.clock;
                    const double lets_go = std::max(timing.held_until, clock.end());
                    animation.overlay(clock.start(), lets_go + release, [=](double time, Controls& pose) {
                        const double t = clock(time);
                        apply(pace ? pace->share_at(t) : traced((t - from) / (to - from), seconds),
                              ease(t, 0, from) * scene::glide(time - lets_go, release, 0), pose);
                    });
                },
            .release = release};
}

Skill bend(const Body& body, const Gesture& gesture) {
    const double seconds = sustain_for(body, gesture, tracing_time(body, gesture.curve, 0.9));
    const Envelope envelope{0.05, seconds + 0.35, 0.5 + 0.5 * std::min(seconds, 1.6)};
    const auto share = [=](const Moment& now) {
        return traced_in(gesture, now.progress * envelope.sustain / seconds, seconds);
    };
    if (gesture.standing_still() && gesture.is_as_drawn()) {
        return enveloped(
            body, gesture.energy, envelope,
            [=, help = BodyHelp(body, gesture.part, gesture.curve)](const Moment& now, Controls& pose) {
                help.apply(share(now), now.weight, gesture.mark, pose);
            });
    }
    // Seated or on the move, only the spine is free.
    return enveloped(body, gesture.energy, envelope, [=, &body](const Moment& now, Controls& pose) {
        const Vec3 way = (gesture.curve.at(share(now)) - gesture.curve.front()) / (0.45 * body.scale);
        pose.bend_spine(now.weight * Vec3(std::clamp(way.z() - way.y() / 2, -0.4, 0.8), 0,
                                          std::clamp(-way.x(), -0.5, 0.5)));
    });
}

Skill kick(const Body& body, const Gesture& gesture) {
    const Side side = gesture.side();
    const bool by_knee = gesture.part == Part::left_knee || gesture.part == Part::right_knee;
    const double seconds = sustain_for(
        body, gesture, by_knee ? tracing_time(body, gesture.curve, 0.9) : kicking_time(body, gesture.curve));
    const Controls standing = resting(body);
    const Vec3 rest = ankle_place(body, standing.legs[side]);
    const Vec3 start = by_knee ? part_places(body, standing_posture())[index(gesture.part)] : rest;
    const Envelope envelope{0.35, seconds + after_a_kick, 0.4};

    return enveloped(body, gesture.energy, envelope, [=, &body](const Moment& now, Controls& pose) {
        const double t = now.progress * envelope.sustain;
        const double share = traced_in(gesture, t / seconds, seconds);
        const double returning = ease(t, seconds + 0.02, envelope.sustain + 0.06);
        const double raised = share * (1 - returning);
        const Vec3 out = gesture.curve.at(share) + (1 - ease(share)) * (start - gesture.curve.front());
        const Vec3 way = (out - start) * (1 - returning) / body.scale;

        // The weight goes over the standing foot, and the trunk and arms counter the leg.
        const double effort = std::min(way.norm(), 1.0);
        const Vec3 shift = Vec3(-outward(side) * 0.075, -0.012, 0) * now.weight +
                           Vec3(-0.03 * way.x(), -0.025 * effort, 0.02 * way.z());
        pose.pelvis += scene::turned(shift * body.scale, gesture.mark.facing);
        const Vec3 tilt = way / std::max(1.0, way.norm());
        pose.pelvis_turn +=
            Vec3(-radians(24) * tilt.z(), -outward(side) * radians(12) * tilt.z(), radians(24) * tilt.x());
        pose.bend_spine(
            {radians(16) * tilt.z(), outward(side) * radians(28) * tilt.z(), -radians(12) * tilt.x()});
        pose.head += Vec3(radians(14), -outward(side) * radians(14), 0) * tilt.z();
        pose.arms[side] = mix(pose.arms[side], arm_at(-radians(35), radians(32), radians(40)), effort);
        pose.arms[opposite(side)] =
            mix(pose.arms[opposite(side)], arm_at(radians(45), radians(28), radians(65)), effort);
        if (t <= 0 || returning >= 1) return;

        const Vec3 hip = gesture.mark.to_local(hip_place(body, pose, side));
        Vec3 ankle = out;
        if (by_knee) {
            const Vec3 hanging = Vec3(0, -1, -0.25).normalized() * body.shank;
            ankle = hip + (out - hip).normalized() * body.thigh +
                    mix(Vec3(rest - start), hanging, ease(share, 0, 0.5));
            ankle += (1 - ease(share, 0, 0.3)) * (start - hip - (start - hip).normalized() * body.thigh);
        }
        ankle = hip + (ankle - hip) *
                          std::min(1.0, 0.985 * body.leg() / (ankle - hip).norm() + ease(share, 0.2, 0));
        // It comes back with the knee bent, and sets down from above.
        const Vec3 home(rest.x(), rest.y() + 0.16 * body.scale * std::sin(scene::pi * returning), rest.z());
        ankle = {std::lerp(ankle.x(), home.x(), ease(returning, 0, 0.85)),
                 std::lerp(ankle.y(), home.y(), returning),
                 std::lerp(ankle.z(), home.z(), ease(returning, 0, 0.85))};
        LegControls& foot = pose.legs[side];
        const double swung = std::atan2(ankle.z() - hip.z(), hip.y() - ankle.y() + 0.3 * body.scale);
        foot.turn.x() += ease(raised, 0, 0.5) * (radians(35) - (by_knee ? 0 : 1.2 * swung));
        foot.grip = ease(raised, 0.3, 0);
        put_ankle(body, foot, gesture.mark.to_world(ankle));
        foot.sole.y() =
            std::max(foot.sole.y(), gesture.mark.at.y() + 0.035 * body.scale * ease(raised, 0, 0.06));
    });
}

Skill kick_through(const Body& body, const Gesture& gesture, double share) {
    Skill skill = kick(body, gesture);
    const double seconds = kicking_time(body, gesture.curve);
    const double contact = skill.moment(time_share_of(share, seconds) * seconds / (seconds + after_a_kick));
    skill.moment = [contact](double each) { return contact + 0.2 * (each - 0.5); };
    return skill;
}

}  // namespace cueline::motionlib
