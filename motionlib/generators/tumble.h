// Key poses that carry the whole body, and may leave it somewhere else or in another posture: a fall, a roll.
#pragma once

#include "motionlib/playback/skill.h"
#include "scene/action.h"

namespace cueline::motionlib {

/// Of the last phase of a tumble that ends on the feet, how much is played if a run follows.
inline constexpr double share_before_running_on = 0.45;

struct Tumble {
    Mark from;
    Side side = right;   ///< that leads
    double stretch = 1;  ///< of the way that it goes
    double energy = 0.5;
    bool is_in_stride = false;  ///< it comes out of a walk or a run, and needs no wind-up
};

/// Where it leaves the body.
Mark end_of(const Body& body, const scene::Action& action, const Tumble& tumble);

Skill tumble(const Body& body, const scene::Action& action, const scene::Posture& ends, const Tumble& tumble);

}  // namespace cueline::motionlib
