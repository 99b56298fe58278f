// Things that lie in a chest or a drawer.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// Opens the container, if it has something that opens and that is shut. False if it cannot be, which is
/// said.
bool open_up(Performer& who, PropId container, const std::string& because);

/// What lies in the prop goes where the task's change takes that, and is left as `end` leaves it. The prop
/// itself has yet to be put there.
void move_contents(WorldState& world, PropId container, const scene::PropPose& end, Task& task);

}  // namespace cueline::director
