// The searches. Each returns operators in order, or nothing if there is no plan, and throws Budget::Spent.
#pragma once

#include "planner/search/task.h"

namespace cueline::planner {

using Sequence = std::vector<int>;

/// Any plan, quickly: greedy best-first search, with needless steps then taken out.
std::optional<Sequence> find_any_plan(const Task& task, Budget& budget);

/// A plan that is no dearer, and often cheaper, for at most about `work` (see Budget). It never gives up.
Sequence improved(const Task& task, const Sequence& plan, double work);

/// The cheapest: A*.
std::optional<Sequence> find_cheapest_plan(const Task& task, Budget& budget);

/// A plan that may branch on what its last step observes.
struct Plan {
    Sequence steps;
    std::vector<Plan> branches;  ///< none; or what follows if the fact is true, and if it is false

    /// The steps that are taken from one start.
    Sequence followed(const Task& task, State state) const;
};

/// A plan that reaches the goal from every start.
std::optional<Plan> find_branching_plan(const Task& task, Budget& budget);

/// Finds the operators that apply in a state without trying them all.
class Successors {
public:
    explicit Successors(const Task& task);

    /// Valid until the next call.
    const std::vector<int>& of(StateView state);

private:
    const Task& task_;
    std::vector<std::vector<int>> by_fact_;  ///< each operator is under the rarest fact that it needs
    std::vector<int> needing_none_;
    std::vector<int> found_;
};

/// How a search came to each state.
struct Arrival {
    int from = -1;
    int op = -1;
};
Sequence trace_back(const std::vector<Arrival>& arrivals, int state);

}  // namespace cueline::planner
