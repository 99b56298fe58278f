// Actions that are all data: key poses, with contacts and effects.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// With `as_partner`, the partner's poses.
GestureWork key_pose_work(const Performer& who, const scene::Action& action, scene::Part part,
                          bool as_partner);

/// The task that plays an action's key poses for its actor, led by that hand, with the prop of the call if it
/// is in that hand.
Task key_pose_task(const Performer& who, const scene::Action& action, StepId step, motionlib::Side side);

}  // namespace cueline::director
