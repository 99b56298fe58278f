// Keeps the clock: it gives each direction and stroke at its moment, watches for what standing orders wait
// for, and has actors with nothing else to do play their roles.
#pragma once

#include "director/acting/role.h"
#include "director/blackboard.h"

namespace cueline::director {

/// Rehearses and settles all that there is to do. Returns the seconds for which the show was kept running.
double run_the_show(Blackboard& board, const Roles& roles);

}  // namespace cueline::director
