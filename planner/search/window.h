// A part of a plan as a task of its own, with so few facts that a state is one word.
#pragma once

#include "planner/search/search.h"

namespace cueline::planner {

/// A condition on the facts of a window.
struct BitCondition {
    std::uint64_t mask = 0;
    std::uint64_t value = 0;
    std::vector<std::vector<BitCondition>> alternatives;

    bool holds(std::uint64_t state) const;
};

struct Window {
    static constexpr std::size_t most_facts = 64;

    struct Change {
        BitCondition condition;
        std::uint64_t adds = 0;
        std::uint64_t deletes = 0;
    };
    struct Move {
        int op = 0;
        double cost = 0;
        BitCondition precondition;
        std::vector<Change> changes;

        std::uint64_t after(std::uint64_t state) const;
    };

    std::vector<Move> moves;
    std::uint64_t start = 0;
    std::uint64_t end = 0;     ///< where the plan's own steps lead
    std::uint64_t needed = 0;  ///< the facts that the rest of the plan needs as they are at that end
    double cost = 0;           ///< of the plan's own steps
};

/// The cheapest steps through the window. None if `most_states` are not enough to find them.
std::optional<Sequence> find_way_through(const Window& window, int most_states, Budget& budget);

}  // namespace cueline::planner
