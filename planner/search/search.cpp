#include "planner/search/search.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <queue>
#include <tuple>

#include "planner/search/relaxation.h"
#include "planner/search/row_set.h"

namespace cueline::planner {

Successors::Successors(const Task& task) : task_(task), by_fact_(task.facts.size()) {
    std::vector<int> uses(2 * task.facts.size(), 0);
    for (const Operator& op : task.operators) {
        for (const Literal literal : op.precondition.literals) ++uses[literal];
    }
    for (int number = 0; const Operator& op : task.operators) {
        const std::vector<Literal>& needs = op.precondition.literals;
        const auto rarest = std::ranges::min_element(
            needs, {}, [&](Literal each) { return std::pair(each % 2, uses[each]); });
        (rarest == needs.end() || *rarest % 2 == 1 ? needing_none_ : by_fact_[*rarest / 2])
            .push_back(number++);
    }
}

const std::vector<int>& Successors::of(StateView state) {
    found_.clear();
    const auto gather = [&](const std::vector<int>& ops) {
        std::ranges::copy_if(ops, std::back_inserter(found_),
                             [&](int op) { return task_.operators[op].precondition.holds(state); });
    };
    gather(needing_none_);
    for (std::size_t word = 0; word < state.size(); ++word) {
        for (std::uint64_t bits = state[word]; bits != 0; bits &= bits - 1)
            gather(by_fact_[64 * word + std::countr_zero(bits)]);
    }
    return found_;
}

Sequence trace_back(const std::vector<Arrival>& arrivals, int state) {
    Sequence steps;
    for (; arrivals[state].from >= 0; state = arrivals[state].from) steps.push_back(arrivals[state].op);
    std::ranges::reverse(steps);
    return steps;
}

std::optional<Sequence> find_cheapest_plan(const Task& task, Budget& budget) {
    Relaxation relaxation(task, budget);
    Successors successors(task);
    RowSet<std::uint64_t> states;
    std::vector<Arrival> arrivals;
    std::vector<double> costs;
    std::vector<double> bounds;
    using Entry = std::tuple<double, double, int>;  // the total, what is left of it, and the state
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;

    const auto arrive = [&](const State& state, Arrival arrival, double cost) {
        const auto [number, is_new] = states.insert(state);
        budget.spend(is_new ? 10 + 2 * state.size() : 2);
        if (is_new) {
            arrivals.emplace_back();
            costs.push_back(HUGE_VAL);
            bounds.push_back(relaxation.lower_bound(state));
        }
        if (cost >= costs[number] - 1e-9 || std::isinf(bounds[number])) return;
        costs[number] = cost;
        arrivals[number] = arrival;
        open.emplace(cost + bounds[number], bounds[number], number);
    };
    arrive(task.starts.front(), {}, 0);
    for (State state, next; !open.empty();) {
        const auto [total, bound, number] = open.top();
        open.pop();
        if (total > costs[number] + bound) continue;  // it has since been reached more cheaply
        state.assign(states[number].begin(), states[number].end());
        if (task.goal.holds(state)) return trace_back(arrivals, number);
        for (const int op : successors.of(state)) {
            task.operators[op].apply(state, next);
            arrive(next, {number, op}, costs[number] + task.operators[op].cost);
        }
    }
    return std::nullopt;
}

}  // namespace cueline::planner
