// The task in which a literal, once reached, holds for ever.
#pragma once

#include "planner/search/task.h"

namespace cueline::planner {

/// A node is a literal, a choice among alternatives, or the goal. A link reaches its effects from its needs.
struct RelaxedTask {
    struct Link {
        std::vector<int> needs;    ///< ascending, and never empty
        std::vector<int> effects;  ///< only the goal, and nodes that some link needs
        int op = -1;               ///< none for what is free
    };

    explicit RelaxedTask(const Task& task);

    template <class Visit>
    void each_true_node(StateView state, Visit visit) const {
        visit(always);
        for (const Literal literal : used_literals) {
            if (is_met(state, literal)) visit(literal);
        }
    }

    int always = 0;  ///< the node that a link with no other needs has
    int goal = 0;
    std::vector<Link> links;
    std::vector<std::vector<int>> users;  ///< links, for each node
    std::vector<Literal> used_literals;

private:
    int add_node();
    void add_link(Link link);
    void add_needs(const Condition& condition, std::vector<int>& needs);
};

}  // namespace cueline::planner
