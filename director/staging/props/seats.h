// Getting onto chairs and beds, and off them.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// Goes to the call's prop, and sits or lies on it from whichever side is free and near. A chair at a table
/// is drawn out first, and in again.
void take_seat(Performer& who, PostureId posture);

/// The same, for one who stands at one of the prop's places.
void settle_on_seat(Performer& who, StepId step, PostureId posture);

/// One who is on a seat lies down on it, or sits up.
Task& change_posture_on_seat(Performer& who, StepId step, PostureId posture);

/// One who was on a seat from the start has come to it by no way, and is given one by which to leave it.
void find_way_off_the_seat(Performer& who);

/// One who is on a seat gets to where they sat down, so that they can stand up.
void come_to_the_edge(Performer& who, StepId step);

/// Whether the actor sits on a chair that they drew out, or stands between it and the table.
bool is_in_a_nook(const Performer& who);

/// One who stands there steps out, and pushes the chair in.
void leave_nook(Performer& who);

}  // namespace cueline::director
