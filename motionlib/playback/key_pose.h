// One pose of an action's file, laid on a body.
#pragma once

#include <span>

#include "motionlib/body/track.h"
#include "motionlib/playback/skill.h"
#include "scene/action.h"

namespace cueline::motionlib {

/// The arm of `pose` with its wrist placed, and its hand turned, as the key says.
ArmControls placed_arm(const Body& body, const Controls& pose, Side side, const scene::ArmPose& key);

struct Laying {
    Side side = right;  ///< that leads
    double facing = 0;
    bool stands_still = false;  ///< or else the hips and the feet are left to the posture or the gait
    double weight = 1;
    double weight_of_arms = 1;
};

void lay_pose(const Body& body, const scene::BodyPose& key, const Laying& how, Controls& pose);

/// A foot is off the floor for as long as it moves along it. Metres, and metres a second.
inline double height_in_stepping(double keyed, double speed) {
    return std::hypot(keyed, 0.05 * std::tanh(speed / 0.35));
}

/// The keys' faces by natural time, from none to none.
Track<scene::Face::Weights> faces_of(std::span<const scene::Action::Key> keys, std::span<const Phase> phases);

}  // namespace cueline::motionlib
