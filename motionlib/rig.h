// Between controls and joints, in both directions.
#pragma once

#include "motionlib/controls.h"

namespace cueline::motionlib {

/// Allocates nothing once `pose` has the body's size.
void solve_pose(const Body& body, const Controls& controls, ik::Pose& pose);

Quat rotation_of(const Euler& turn);

/// The shortest turn from one unit vector to another.
Quat arc_between(const Vec3& from, const Vec3& to);

/// `v` as the left side of the body would have it, or back.
inline Vec3 sided(Side side, const Vec3& v) {
    return {outward(side) * v.x(), v.y(), v.z()};
}

// World places.
ik::Frame chest_frame(const Body& body, const Controls& controls);
Vec3 eye_place(const Body& body, const Controls& controls);
Vec3 hip_place(const Body& body, const Controls& controls, Side side);
Vec3 shoulder_place(const Body& body, const Controls& controls, Side side);
Vec3 ankle_place(const Body& body, const LegControls& leg);

/// Moves the sole so that, with the foot turned as it is, the ankle is at `ankle`.
void put_ankle(const Body& body, LegControls& leg, const Vec3& ankle);

/// An arm by its angles from hanging: forward, out to the side, and the elbow's bend.
/// `twist` turns the forearm outward.
ArmControls arm_at(double swing, double spread, double elbow, double twist = 0);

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
