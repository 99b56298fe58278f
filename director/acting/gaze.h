#pragma once

#include "director/state/schedule.h"

namespace cueline::director {

/// When the eyes let go of a look: at the next one, or at the end of the next path. One that was not drawn
/// ends when the body next moves, or with the actor's next line.
double end_of_gaze(const TaskGraph& graph, const Schedule& schedule, const Task& look);

/// When a pose that lasts is left: as the body next moves, or one of its limbs has something else to do.
double end_of_pose(const TaskGraph& graph, const Schedule& schedule, const Task& pose);

}  // namespace cueline::director
