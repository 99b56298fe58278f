// The FF heuristic for the greedy search, which spends nearly all of its time here. Unlike Relaxation it
// counts steps and not costs, so that it needs no heap.
#pragma once

#include "planner/search/relaxed_task.h"
#include "planner/search/row_set.h"

namespace cueline::planner {

class RelaxedPlanner {
public:
    RelaxedPlanner(const Task& task, Budget& budget);

    /// The length of a relaxed plan. None if the goal is out of reach.
    std::optional<int> estimate(StateView state);

    /// The operators of the last relaxed plan, those nearest to the state first.
    std::vector<int> plan();

    /// Whether the last relaxed plan has this operator.
    bool is_helpful(int op) const { return in_plan_[op] == round_; }

private:
    /// Links that have the same needs are one group, and wait for them together.
    struct Group {
        int waiting = 0;
        int value = 0;
    };
    struct Yield {
        int node = 0;
        int steps = 0;  ///< 1, or 0 for what is free
    };
    struct Source {
        int group = 0;
        int op = -1;
    };

    /// Values each node by the sum of its best link's needs. Returns whether the goal is reached.
    bool explore(StateView state);

    RelaxedTask graph_;
    Budget& budget_;
    RowSet<int> needs_;                    ///< of each group
    std::vector<std::vector<int>> users_;  ///< groups, for each node
    std::vector<Yield> yields_;            ///< of all groups, end to end
    std::vector<Source> sources_;          ///< of each yield
    std::vector<int> first_yield_;         ///< of each group, and one past the last
    std::vector<Group> fresh_;

    std::vector<Group> groups_;
    std::vector<int> values_;
    std::vector<int> best_yield_;
    std::vector<std::vector<int>> buckets_;  ///< nodes, by value
    std::vector<int> pending_;
    std::vector<std::pair<int, int>> plan_;  ///< the value of what an operator reaches, and the operator
    std::vector<int> in_plan_;
    int round_ = 0;
};

}  // namespace cueline::planner
