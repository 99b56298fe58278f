// Makes a window of some steps of a plan. Its facts are those that the steps flip, and a few more if it is
// widened. Every other fact stays as it is before the steps, so an operator that would change one is left
// out.
#pragma once

#include <random>

#include "planner/search/traced_plan.h"
#include "planner/search/window.h"

namespace cueline::planner {

class WindowBuilder {
public:
    /// In a window, each move costs `step_charge` more than its operator.
    WindowBuilder(const Task& task, double step_charge, Budget& budget);

    /// Starts on a new window. The steps must flip at most Window::most_facts.
    void open(const TracedPlan& plan, TracedPlan::Range range);

    /// Adds the facts that a few operators, drawn at random, lack to be moves.
    void widen(std::mt19937& random);

    /// The arguments are those of open().
    Window build(const TracedPlan& plan, TracedPlan::Range range);

private:
    void add_fact(Fact fact);

    /// A fact that is not in the window has no bit.
    std::uint64_t bits_of(std::span<const Fact> facts) const;

    /// Whether the literal is false, and nothing in the window can make it true.
    bool is_barred(Literal literal) const { return bits_[literal / 2] == 0 && !is_met(start_, literal); }

    /// None if it cannot hold in the window.
    std::optional<BitCondition> projected(const Condition& condition) const;
    std::optional<Window::Move> move_of(int number) const;

    const Task& task_;
    double step_charge_;
    Budget& budget_;
    std::vector<std::vector<int>> readers_;  ///< the operators that need each fact
    std::vector<std::vector<int>>
        writers_;                      ///< each operator is under the rarest fact of each of its changes
    std::vector<std::uint64_t> bits_;  ///< for each fact of the task
    std::vector<Fact> facts_;
    State start_;
};

}  // namespace cueline::planner
