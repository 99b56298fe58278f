// The contacts of an action's file, made particular to the people and things that are there.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// Gives a task the contacts of the call's action. `theirs` is the partner's hand that takes part.
void add_contacts(const Performer& who, motionlib::Side side, motionlib::Side theirs, Task& task);

/// Where a contact is to be, if everybody stays as they now are.
Vec3 expected_place(const Performer& who, const scene::Action::Contact& contact, motionlib::Side side,
                    motionlib::Side theirs);

/// For a hand that the other takes: how far above its key poses it is held, so that two of different heights
/// meet. In a pose's metres.
double lift_of_offered_hand(const Performer& who);

}  // namespace cueline::director
