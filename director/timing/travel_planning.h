// The skills of laps and jumps, which depend on what flows into what.
#pragma once

#include "director/state/schedule.h"

namespace cueline::director {

/// Gives the slots of the lane's batch their `travel`.
void plan_travel(const Setup& setup, ActorId actor, const TaskGraph::Lane& lane, Schedule& schedule);

/// The task's lap, at the speed that the schedule has for it.
motionlib::Lap lap_of(const Task& task, const Schedule& schedule);

/// The least multiple of one of the task's phases that a body can do. For a lap, that is its gait's top
/// speed.
double quickest_of(const Task& task, const motionlib::Phase& phase, const Schedule& schedule);

/// The phases of each task of the lane's batch: its skill's, or its own lap's of a journey.
std::vector<std::span<const motionlib::Phase>> phases_by_task(const TaskGraph::Lane& lane,
                                                              const Schedule& schedule);

}  // namespace cueline::director
