// Between controls and joints, in both directions.
#pragma once

#include "motionlib/body/controls.h"

namespace cueline::motionlib {

/// Allocates nothing once `pose` has the body's size.
void solve_pose(const Body& body, const Controls& controls, ik::Pose& pose);

Quat rotation_of(const Euler& turn);

/// Of all the triples that give this rotation, the nearest to `near`.
Euler euler_of(const Quat& rotation, const Euler& near);

/// The rotation that takes X and Y to these, which are units and square to each other.
Quat with_axes(const Vec3& x, const Vec3& y);

/// The shortest turn from one unit vector to another.
Quat arc_between(const Vec3& from, const Vec3& to);

/// `v` as the left side of the body would have it, or back.
inline Vec3 sided(Side side, const Vec3& v) {
    return {outward(side) * v.x(), v.y(), v.z()};
}

inline Quat sided(Side side, const Quat& q) {
    return {q.w(), q.x(), outward(side) * q.y(), outward(side) * q.z()};
}

// World places.
ik::Frame chest_frame(const Body& body, const Controls& controls);
Vec3 eye_place(const Body& body, const Controls& controls);
Vec3 hip_place(const Body& body, const Controls& controls, Side side);
Vec3 shoulder_place(const Body& body, const Controls& controls, Side side);
Vec3 wrist_place(const Body& body, const Controls& controls, Side side);
Vec3 ankle_place(const Body& body, const LegControls& leg);

/// Between the eyes, and turned as the head is.
ik::Frame eye_frame(const Body& body, const ik::Pose& pose);

/// How far the pelvis has to come down for that leg to reach its foot, and bear weight.
double sink_to_reach(const Body& body, const Controls& controls, Side side);

/// Moves the sole so that, with the foot turned as it is, the ankle is at `ankle`.
void put_ankle(const Body& body, LegControls& leg, const Vec3& ankle);

/// An arm by its angles from hanging: forward, out to the side, and the elbow's bend.
/// `twist` turns the forearm outward.
ArmControls arm_at(double swing, double spread, double elbow, double twist = 0);

/// An arm whose upper bone is turned so from the T-pose, in the chest's frame.
ArmControls arm_along(const Quat& upper, double elbow);

/// An arm that was posed for the standard body, swung out as far as it takes to clear this one.
ArmControls clear_of(const Body& body, const ArmControls& arm);

/// Sideways, about the shoulder.
ArmControls swung_out(ArmControls arm, double angle);

/// The place that is to this body's left shoulder what `place` is to the standard body's. In the chest's
/// frame.
Vec3 by_the_shoulder(const Body& body, const Vec3& place);

/// The arm that puts the wrist at `target`, in the world, or as near as it reaches. The elbow hangs as an
/// elbow does, and `wing` radians higher. The wrist stays as it is in `controls`.
ArmControls arm_to(const Body& body, const Controls& controls, Side side, const Vec3& target,
                   double wing = 0);

/// The arm with its upper bone turned to point at `target`, in the world.
ArmControls elbow_to(const Body& body, const Controls& controls, Side side, const Vec3& target);

/// Turns forearm and wrist, within their limits and by `weight`, toward the given directions of the fingers
/// and of the palm. These are in the chest's frame, as for the left arm.
void turn_hand(ArmControls& arm, const Vec3& fingers, const Vec3& palm, double weight = 1);

/// Lays the hand flat on the floor, by `weight`, with the fingers toward `yaw`.
void lay_hand(const Body& body, Controls& controls, Side side, double yaw, double weight);

}  // namespace cueline::motionlib
