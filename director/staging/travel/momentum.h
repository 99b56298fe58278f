// What is done in passing, or at the end of a run without stopping first.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// Whether the call's action is one of those, and the last thing that the actor did was to run.
bool comes_at_a_run(const Performer& who);

/// The gait of that run.
std::optional<ActionId> gait_of_the_run(const Performer& who);

/// Whether a call that was drawn in mid-path can be done from where the actor is, without leaving the path.
bool can_be_done_in_passing(const Performer& who, const ActionCall& call);

/// Lays it over the walk, so that its action's first moment comes as the actor gets to where they now are.
Task& start_in_passing(Performer& who, Task task);

/// Takes the call's prop from the partner's hand on the way past. False if the actor is not on the move, and
/// has not been told to be.
bool snatch(Performer& who);

}  // namespace cueline::director
