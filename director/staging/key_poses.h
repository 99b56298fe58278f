// Actions that are all data: key poses, with contacts and effects.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// The task that plays an action's key poses for its actor, led by that hand, with the prop of the call if it
/// is in that hand.
Task key_pose_task(const Performer& who, const scene::Action& action, StepId step, motionlib::Side side);

/// Gives a task the contacts of the call's action. `theirs` is the partner's hand that takes part.
void add_contacts(const Performer& who, motionlib::Side side, motionlib::Side theirs, Task& task);

/// Where a contact is to be, if everybody stays as they now are.
Vec3 expected_place(const Performer& who, const scene::Action::Contact& contact, motionlib::Side side,
                    motionlib::Side theirs);

}  // namespace cueline::director
