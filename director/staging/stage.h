// Turns a call into tasks, with the planner's help, and leaves the world as they will.
#pragma once

#include "director/state/show.h"

namespace cueline::director {

/// Checks bans and traits, fills the roles and brings them to their places, and has the action's generator
/// claim limbs, add tasks and apply its effects. What cannot be done is in the result.
Staged stage(ActionCall call, const Show& show, TaskGraph& graph, WorldState& world);

}  // namespace cueline::director
