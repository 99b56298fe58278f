// Plays the key poses of an action's file, over whatever the body is doing. What makes them lively is here,
// once, and not in each file.
#pragma once

#include "motionlib/playback/gesture.h"

namespace cueline::motionlib {

/// With `as_partner`, the partner's poses. `tempo` is that of whoever starts the action, so that two keep
/// time.
Skill play_keys(const Body& body, const scene::Action& action, bool as_partner, double tempo,
                const Gesture& gesture);

/// What that skill does to a pose at each natural time.
Animation::Gesture key_poses(const Body& body, const scene::Action& action, bool as_partner, double tempo,
                             const Gesture& gesture);

/// The natural time at which a skill that plays an action comes to one of its moments.
double natural_time_of(const scene::Action::Moment& moment, const Skill& skill);

}  // namespace cueline::motionlib
