#include "planner/search/traced_plan.h"

#include <algorithm>

namespace cueline::planner {
namespace {

/// Adds enough facts to make the condition true if it is true in `state`, and false if it is false.
void add_reasons(const Condition& condition, StateView state, std::vector<Fact>& facts) {
    for (const Literal literal : condition.literals) {
        if (!is_met(state, literal)) return facts.push_back(literal / 2);
    }
    for (const Literal literal : condition.literals) facts.push_back(literal / 2);
    for (const std::vector<Condition>& options : condition.alternatives) {
        const auto met =
            std::ranges::find_if(options, [&](const Condition& each) { return each.holds(state); });
        for (const Condition& option : met == options.end() ? std::span(options) : std::span(met, 1))
            add_reasons(option, state, facts);
    }
}

}  // namespace

TracedPlan::TracedPlan(const Task& task, const Sequence& plan) : start(task.starts.front()) {
    State state = start;
    State next;
    for (const int number : plan) {
        const Operator& op = task.operators[number];
        TracedStep& step = steps.emplace_back(TracedStep{number});
        op.apply(state, next);
        add_reasons(op.precondition, state, step.reads);
        for (const Operator::Change& change : op.changes) {
            add_reasons(change.condition, state, step.reads);
            if (!change.condition.holds(state)) continue;
            for (const Literal literal : change.literals) step.writes.push_back(literal / 2);
        }
        for (const Fact fact : step.writes) {
            if (is_true(state, fact) != is_true(next, fact)) step.flips.push_back(fact);
            set(state, fact, is_true(next, fact));
        }
    }
    add_reasons(task.goal, state, goal_reads);
}

TracedPlan::Range TracedPlan::gather(int seed, bool backwards, std::size_t most_steps,
                                     std::size_t most_facts) {
    State read(start.size(), 0);
    State written = read;
    State flipped = read;
    const auto count_in = [](const State& marked, const std::vector<Fact>& facts) {
        return std::size_t(std::ranges::count_if(facts, [&](Fact fact) { return is_true(marked, fact); }));
    };
    std::vector<TracedStep> related;
    std::size_t facts = 0;
    const int stride = backwards ? -1 : 1;
    int place = seed;  // of the next step that is moved aside
    for (int i = seed; i >= 0 && i < std::ssize(steps) && related.size() < most_steps; i += stride) {
        TracedStep& step = steps[i];
        if (i != seed &&
            count_in(written, step.reads) + count_in(written, step.writes) + count_in(read, step.writes) ==
                0) {
            steps[place] = std::move(step);
            place += stride;
            continue;
        }
        facts += step.flips.size() - count_in(flipped, step.flips);
        if (facts > most_facts) break;
        for (const Fact fact : step.reads) set(read, fact, true);
        for (const Fact fact : step.writes) set(written, fact, true);
        for (const Fact fact : step.flips) set(flipped, fact, true);
        related.push_back(std::move(step));
    }
    const int count = int(related.size());
    for (int i = 0; i < count; ++i) steps[place + i * stride] = std::move(related[i]);
    return backwards ? Range{place + 1 - count, place + 1} : Range{place, place + count};
}

Sequence operators_of(std::span<const TracedStep> steps) {
    Sequence ops;
    for (const TracedStep& step : steps) ops.push_back(step.op);
    return ops;
}

}  // namespace cueline::planner
