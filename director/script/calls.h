// From what was drawn or said to the call that is staged.
#pragma once

#include "director/script/request.h"
#include "director/state/show.h"

namespace cueline::director {

/// With the motions that ride on it.
ActionCall call_for_motion(const Setup& setup, ActorId actor, const DrawnMotion& drawn);

/// With its action and manner, and none of its parties yet.
ActionCall outline_of(const Setup& setup, const Request& request, const grammar::Command& command);

/// Which thing each of its noun phrases means is decided now. Throws grammar::Objection.
ActionCall call_for_command(const Show& show, const Request& request);

}  // namespace cueline::director
