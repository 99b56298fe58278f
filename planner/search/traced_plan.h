// What each step of a plan reads and writes, which tells in what other orders the steps can be taken.
#pragma once

#include "planner/search/search.h"

namespace cueline::planner {

struct TracedStep {
    int op = 0;
    std::vector<Fact>
        reads;  ///< while these stay as they are, the step can be taken and has the same effects
    std::vector<Fact> writes;
    std::vector<Fact> flips;  ///< those of the writes that change a fact
};

struct TracedPlan {
    /// The plan must be valid.
    TracedPlan(const Task& task, const Sequence& plan);

    /// The steps from `first` up to, but not including, `last`.
    struct Range {
        int first = 0;
        int last = 0;
    };

    /// Brings together the step at `seed` and the nearest that depend on it, or if `backwards` on which it
    /// depends, by moving the unrelated steps between them aside. They are at most `most_steps`, and flip at
    /// most `most_facts`.
    Range gather(int seed, bool backwards, std::size_t most_steps, std::size_t most_facts);

    std::span<const TracedStep> in(Range range) const {
        return std::span(steps).subspan(range.first, range.last - range.first);
    }

    std::vector<TracedStep> steps;
    std::vector<Fact> goal_reads;
    State start;
};

Sequence operators_of(std::span<const TracedStep> steps);

}  // namespace cueline::planner
