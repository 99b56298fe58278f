#include "motionlib/generators/leading.h"

#include "motionlib/body/rig.h"
#include "motionlib/pose/signal.h"

namespace cueline::motionlib {
namespace {

/// What the trunk adds to bring a shoulder within an arm's length of a grip: it twists, leans, and gives at
/// the knees.
void stretch_toward(const Body& body, Side side, const Vec3& grip, double weight, Controls& pose) {
    constexpr int rounds = 6;
    Controls helped = pose;
    for (int round = 0; round < rounds; ++round) {
        const Vec3 reach = grip - shoulder_place(body, helped, side);
        const double over = (reach.norm() - 0.93 * body.arm()) / body.stature;
        const double short_by = std::min(0.1, (over + std::hypot(over, 0.02)) / 2);
        const Vec3 way = scene::turned(reach.normalized(), -helped.pelvis_turn.y());
        helped.bend_spine(short_by * Euler(1.0 * way.z(), -2.2 * outward(side) * way.z(), -1.2 * way.x()));
        helped.pelvis += 0.22 * short_by * body.stature *
                         scene::turned({way.x(), std::min(way.y(), 0.0), way.z()}, helped.pelvis_turn.y());
        helped.head.y() += 1.6 * short_by * outward(side) * way.z();
        helped.head.x() -= 0.5 * short_by * way.z();
    }
    pose = mix(pose, helped, weight);
}

/// With the palm down, and as far round from the line of the forearm as a wrist goes.
void turn_hand_toward(const Body& body, Side side, double yaw, Controls& pose) {
    const Quat upper = Quat(pose.arms[side].shoulder).normalized();
    const Vec3 forearm =
        chest_frame(body, pose).rotation *
        sided(side, Vec3(upper * rotation_of({0, -pose.arms[side].elbow, 0}) * Vec3::UnitX()));
    const Vec3 fingers = scene::level(forearm) + 0.8 * scene::ahead(yaw);
    lay_hand(body, pose, side, scene::yaw_of(fingers), 0.85 * scene::ease(fingers.norm(), 0.2, 0.8));
}

}  // namespace

std::function<double(double time)> lead(const Leading& leading, Span span, Animation& animation) {
    constexpr double slack = 0.04;  // metres at either end of the course, in which the hips only sway
    const double margin = std::min(0.3, slack / leading.course.length());
    double gone = 0;
    Signal<double> shares(span.start, span.end, 0.04, [&](double time) {
        Vec3 hips = animation.base().arriving(time).pelvis;
        hips.y() = leading.course.front().y();
        return gone = std::max(gone, scene::ramp(leading.course.nearest(hips).share, margin, 1 - margin));
    });
    shares.smooth(0.08);
    const double fade = std::min(0.25, (span.end - span.start) / 2);
    const auto share_at = [shares, span, fade](double time) {
        const double share = std::clamp(shares(std::clamp(time, span.start, span.end)), 0.0, 1.0);
        return std::lerp(share * scene::ease(time - span.start, 0, fade), 1.0,
                         scene::ease(span.end - time, fade, 0));
    };
    animation.overlay(span.start - time_to_take_hold, span.end + time_to_take_hold,
                      [=, &body = animation.body(), side = leading.side, grip_at = leading.grip](
                          double time, Controls& pose) {
                          const double weight = scene::glide(span.start - time, time_to_take_hold, 0) *
                                                scene::glide(time - span.end, time_to_take_hold, 0);
                          Mark grip = grip_at(share_at(time));
                          // A hand that has let go drops. Left straight behind, the arm would flip.
                          const Vec3 hanging =
                              shoulder_place(body, pose, side) - 0.9 * body.arm() * Vec3::UnitY();
                          grip.at += scene::ease(time - span.end, 0, time_to_take_hold) * (hanging - grip.at);
                          stretch_toward(body, side, grip.at, weight, pose);
                          Controls holding = pose;
                          holding.arms[side] = arm_to(body, pose, side, grip.at);
                          turn_hand_toward(body, side, grip.facing, holding);
                          holding.arms[side].hand = shape_of(scene::Hand::grip);
                          pose.arms[side] = mix(pose.arms[side], holding.arms[side], weight);
                      });
    return share_at;
}

}  // namespace cueline::motionlib
