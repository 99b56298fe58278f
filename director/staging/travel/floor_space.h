#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// Gets the actor to the nearest place where the whole body has room for a posture on the floor, and for the
/// way down to it, unless it has here. Warns if there is none.
void find_floor_space(Performer& who, PostureId posture);

/// Whether a body that is on that mark has room for the posture.
bool has_floor_space(const Performer& who, const scene::Mark& mark, PostureId posture);

}  // namespace cueline::director
