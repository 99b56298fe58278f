// The planner's front door.
#pragma once

#include <functional>

#include "planner/pddl/model.h"
#include "planner/search/search.h"

namespace cueline::planner {

enum class Verdict : std::uint8_t { solved, no_plan, gave_up };

struct SolveOptions {
    bool optimal = false;                          ///< holds only if the start is certain
    double work = 6e8;                             ///< see Budget
    std::function<bool(const Operator&)> forbids;  ///< what no plan may have in it
    bool improve = false;  ///< whether to go on from the first plan to a cheaper one, if the start is certain
};

struct Solution {
    Verdict verdict = Verdict::gave_up;
    Task task;
    Plan plan;
};

Solution solve(const Model& model, const SolveOptions& options);

/// The start in which, of the uncertain atoms, just those listed in `world` are true. Throws FileError.
const State& start_of(const Task& task, const Source& world);

}  // namespace cueline::planner
