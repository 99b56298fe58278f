// From the steps of a PDDL plan to calls.
#pragma once

#include "director/staging/planning/pddl_problem.h"
#include "planner/solve.h"

namespace cueline::director {

/// The steps of a plan on the branch that is true.
struct FoundPlan {
    planner::Task task;
    planner::Sequence steps;
    planner::State start;
};

/// Each step is inserted for that reason, but for the last if it `is_the_call`. Returns whether all could be
/// done.
bool carry_out(Performer& who, const PddlProblem& problem, const FoundPlan& plan, const std::string& because,
               bool is_the_call);

}  // namespace cueline::director
