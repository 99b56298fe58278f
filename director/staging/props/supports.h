// Walls and furniture that are leaned on.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// The bounds of the call's goal, or else the nearest wall. Throws grammar::Objection if there is none.
scene::Block support_for(const Show& show, const ActionCall& call);

/// To the nearest side of it that has room. False if none has, which is said.
bool go_to_support(Performer& who);

/// The point of its top that is nearest to the actor.
Vec3 edge_of_support(const Performer& who);

}  // namespace cueline::director
