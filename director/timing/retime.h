// Gives every task, step and cue of the batch its time.
#pragma once

#include "director/state/roster.h"
#include "director/state/schedule.h"

namespace cueline::director {

/// `schedule` is the one so far. What is committed keeps its times.
Schedule retime(const Setup& setup, const Roster& roster, const TaskGraph& graph, Schedule schedule);

}  // namespace cueline::director
