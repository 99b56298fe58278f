// Getting into a vehicle, and out of it.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// Goes to a door of the call's vehicle, and gets in: by the nearest if it was drawn, and otherwise behind
/// the wheel if that seat is free.
void get_in(Performer& who);

/// As inserted steps. False if that seat is taken or cannot be got to, which is said.
bool take_the_wheel(Performer& who, PropId vehicle);

/// As an inserted step, if the actor is in a vehicle.
void get_out_first(Performer& who);

/// By seat.
std::vector<std::optional<ActorId>> riders_of(const WorldState& world, PropId vehicle);

}  // namespace cueline::director
