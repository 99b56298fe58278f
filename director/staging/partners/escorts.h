// Two who go somewhere together: hand in hand, or one in the other's arms.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// Whether the call has a path, a place or a distance.
bool leads_somewhere(const ActionCall& call);

/// Plays the action's key poses, and walks in the phase that holds.
void escort(Performer& who);

}  // namespace cueline::director
