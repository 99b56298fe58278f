#pragma once

#include "planner/pddl/model.h"
#include "planner/search/task.h"

namespace cueline::planner {

/// Keeps only the atoms and actions that could be reached if nothing were ever deleted, and settles every
/// atom that cannot change. An action whose cost is not defined cannot be taken. Throws Budget::Spent.
Task ground(const Model& model, Budget& budget);

}  // namespace cueline::planner
