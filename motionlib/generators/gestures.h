// Skills that are laid over whatever the body is doing, on the limbs that they need.
#pragma once

#include "motionlib/playback/gesture.h"
#include "scene/curve.h"

namespace cueline::motionlib {

// Each returns to the pose that it found.
Skill point(const Body& body, const Gesture& gesture);
Skill rotate(const Body& body, const Gesture& gesture);
Skill wait(const Body& body, const Gesture& gesture);

/// Moves nothing, for seconds that no cue can change.
Skill take_time(const Body& body, const Gesture& gesture);

/// The head or the chest follows the curve, and comes back.
Skill bend(const Body& body, const Gesture& gesture);

/// A foot or a knee follows the curve, and comes back. The actor must be standing still.
Skill kick(const Body& body, const Gesture& gesture);

/// One that hits something at that share of its curve, which is then the middle of its moments.
Skill kick_through(const Body& body, const Gesture& gesture, double share);

/// A hand or an elbow follows the curve. It ends at the curve's end, and lets go afterwards.
Skill reach(const Body& body, const Gesture& gesture);

/// The head turns to the target and follows it, until Timing::held_until.
Skill look(const Body& body, const Gesture& gesture);

}  // namespace cueline::motionlib
