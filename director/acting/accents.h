// The small motions that talk and waiting are made of, and how each is laid on a pose.
#pragma once

#include "director/acting/gate.h"
#include "motionlib/body/track.h"
#include "scene/action.h"

namespace cueline::director {

/// A pose's arm for this body, clear of its belly and hips, and swung `turn` radians outward.
motionlib::ArmControls arm_for(const motionlib::Body& body, scene::ArmPose key, double turn = 0);

/// From one pose of an arm toward another, with the elbow leading and the hand going round the body.
void lead_arm(motionlib::ArmControls& arm, const motionlib::ArmControls& to, double share);

/// An arm leaves whatever it is doing, goes through some poses, and comes back.
struct ArmPhrase : Span {
    motionlib::Side side = motionlib::right;
    double rise = 0;  ///< seconds, inside the span
    double fall = 0;
    motionlib::Track<motionlib::ArmControls> poses;

    void apply(double time, double freedom, motionlib::Controls& pose) const;
};

/// A nod, a shake, a tilt or a lean.
struct Pulse : Span {
    motionlib::Euler head = scene::Vec3::Zero();
    motionlib::Euler spine = scene::Vec3::Zero();
    double cycles = 0;  ///< to and fro; with none, it goes one way and back
    double brows = 0;

    /// From 0 at both ends.
    double size_at(double time) const;
};

}  // namespace cueline::director
