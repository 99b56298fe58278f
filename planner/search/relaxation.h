// Estimates of what the way to the goal costs, from the relaxed task.
#pragma once

#include "planner/search/relaxed_task.h"

namespace cueline::planner {

class Relaxation {
public:
    Relaxation(const Task& task, Budget& budget);

    /// The cost of a relaxed plan (the FF heuristic). Infinite if the goal is out of reach.
    double estimate(StateView state);

    /// Never more than the cheapest plan costs (the landmark-cut heuristic).
    double lower_bound(StateView state);

private:
    using Link = RelaxedTask::Link;
    struct LinkState {
        int waiting = 0;
        int last_need = -1;
        double value = 0;
    };

    /// Values each node by the sum of its best link's needs, or by the greatest.
    void explore(StateView state, const std::vector<double>& costs, bool sum);
    std::vector<int> find_cut(StateView state, const std::vector<double>& costs);

    Budget& budget_;
    RelaxedTask graph_;
    std::vector<std::vector<int>> makers_;  ///< links, for each node
    std::vector<double> costs_;
    std::vector<LinkState> fresh_;
    std::size_t work_ = 0;

    std::vector<LinkState> states_;
    std::vector<double> values_;
    std::vector<int> best_link_;
    std::vector<std::pair<double, int>> queue_;
    std::vector<int> in_plan_;
    int round_ = 0;
};

}  // namespace cueline::planner
