// Estimates of the way to the goal, from the task in which a literal, once reached, holds for ever.
#pragma once

#include "planner/search/task.h"

namespace cueline::planner {

class Relaxation {
public:
    Relaxation(const Task& task, Budget& budget);

    /// The length of a relaxed plan (the FF heuristic), or its cost. Infinite if the goal is out of reach.
    double estimate(StateView state, bool by_cost);

    /// Whether the last relaxed plan has this operator.
    bool is_helpful(int op) const { return in_plan_[op] == round_; }

    /// Never more than the cheapest plan costs (the landmark-cut heuristic).
    double lower_bound(StateView state);

private:
    /// A node is a literal, a choice among alternatives, or the goal. A link reaches its effects from its
    /// needs.
    struct Link {
        std::vector<int> needs;
        std::vector<int> effects;
        int op = -1;  ///< none for what is free
    };
    struct LinkState {
        int waiting = 0;
        int last_need = -1;
        double value = 0;
    };

    int add_node();
    void add_link(Link link);
    void add_needs(const Condition& condition, std::vector<int>& needs);
    void drop_unused_effects();

    /// Values each node by the sum of its best link's needs, or by the greatest.
    void explore(StateView state, const std::vector<double>& costs, bool sum);
    std::vector<int> find_cut(StateView state, const std::vector<double>& costs);
    template <class Visit>
    void each_true_node(StateView state, Visit visit) const;

    Budget& budget_;
    int always_ = 0;
    int goal_ = 0;
    std::vector<Link> links_;
    std::vector<std::vector<int>> users_;  ///< links, for each node
    std::vector<std::vector<int>> makers_;
    std::vector<Literal> used_literals_;
    std::vector<double> costs_;
    std::vector<double> lengths_;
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
