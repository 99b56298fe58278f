// A belief is the set of states that the world may be in. The search finds a way to the goal for the most
// hopeful of them, by steps that are safe in all; then it does the same for what each observation on that way
// would leave if it came out otherwise. If one of those has no plan, it is marked and the search tries again.
#include <cmath>
#include <map>
#include <queue>
#include <tuple>

#include "planner/search/relaxation.h"
#include "planner/search/row_set.h"
#include "planner/search/search.h"

namespace cueline::planner {
namespace {

/// The numbers of states, ascending.
using Belief = std::vector<int>;

class BranchingSearch {
public:
    BranchingSearch(const Task& task, Budget& budget)
        : task_(task), budget_(budget), relaxation_(task, budget), successors_(task) {}

    std::optional<Plan> run() {
        Belief start;
        for (const State& state : task_.starts) start.push_back(states_.insert(state).first);
        return plan_for(start);
    }

private:
    struct Outcome {
        int hoped = 0;  ///< the state that the search is following
        Belief seen;    ///< the states that look like it
        Belief other;
    };

    Outcome after(int hoped, std::span<const int> belief, const Operator& op) {
        const auto moved = [&](int state) {
            budget_.spend(4 + next_.size());
            op.apply(states_[state], next_);
            return states_.insert(next_).first;
        };
        Outcome outcome{moved(hoped)};
        for (const int before : belief) {
            const int state = moved(before);
            const bool alike = !op.observes || is_true(states_[state], *op.observes) ==
                                                   is_true(states_[outcome.hoped], *op.observes);
            (alike ? outcome.seen : outcome.other).push_back(state);
        }
        for (Belief* each : {&outcome.seen, &outcome.other}) {
            std::ranges::sort(*each);
            each->erase(std::unique(each->begin(), each->end()), each->end());
        }
        return outcome;
    }

    double estimate(int state) {
        estimates_.resize(std::size_t(states_.size()), -1);
        if (estimates_[state] < 0) estimates_[state] = relaxation_.estimate(states_[state]);
        return estimates_[state];
    }

    bool holds_in_all(const Condition& condition, std::span<const int> belief) const {
        return std::ranges::all_of(belief, [&](int state) { return condition.holds(states_[state]); });
    }

    bool is_lost(const Belief& belief) {
        const auto known = plans_.find(belief);
        return (known != plans_.end() && !known->second) ||
               std::ranges::any_of(belief, [&](int state) { return std::isinf(estimate(state)); });
    }

    std::optional<Sequence> find_way(int hoped, const Belief& start) {
        RowSet<int> nodes;  // a belief, then the state hoped for
        std::vector<Arrival> arrivals;
        using Entry =
            std::tuple<double, std::size_t, int, double>;  // the total, the doubt, the node, the cost
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
        const auto arrive = [&](Outcome outcome, Arrival arrival, double cost) {
            if (is_lost(outcome.seen) || is_lost(outcome.other)) return;
            outcome.seen.push_back(outcome.hoped);
            if (!nodes.insert(outcome.seen).second) return;
            open.emplace(cost + 1.5 * estimate(outcome.hoped), outcome.seen.size(), int(arrivals.size()),
                         cost);
            arrivals.push_back(arrival);
        };
        for (arrive({hoped, start}, {}, 0); !open.empty();) {
            const auto [total, doubt, node, cost] = open.top();
            open.pop();
            const Belief belief(nodes[node].begin(), nodes[node].end() - 1);
            const int state = nodes[node].back();
            if (holds_in_all(task_.goal, belief)) return trace_back(arrivals, node);
            for (const int number : successors_.of(states_[state])) {
                const Operator& op = task_.operators[number];
                if (holds_in_all(op.precondition, belief))
                    arrive(after(state, belief, op), {node, number}, cost + op.cost);
            }
        }
        return std::nullopt;
    }

    std::optional<Plan> complete(int hoped, Belief belief, std::span<const int> way) {
        Plan plan;
        for (std::size_t i = 0; i < way.size(); ++i) {
            const Operator& op = task_.operators[plan.steps.emplace_back(way[i])];
            Outcome outcome = after(hoped, belief, op);
            hoped = outcome.hoped;
            belief = std::move(outcome.seen);
            if (outcome.other.empty()) continue;
            const std::optional<Plan> otherwise = plan_for(outcome.other);
            const std::optional<Plan> rest =
                otherwise ? complete(hoped, belief, way.subspan(i + 1)) : std::nullopt;
            if (!rest) return std::nullopt;
            plan.branches = is_true(states_[hoped], *op.observes) ? std::vector{*rest, *otherwise}
                                                                  : std::vector{*otherwise, *rest};
            break;
        }
        return plan;
    }

    std::optional<Plan> plan_for(const Belief& belief) {
        if (const auto known = plans_.find(belief); known != plans_.end()) return known->second;
        const int hoped = std::ranges::min(belief, {}, [&](int state) { return estimate(state); });
        while (const std::optional<Sequence> way = find_way(hoped, belief)) {
            if (std::optional<Plan> plan = complete(hoped, belief, *way))
                return plans_[belief] = std::move(plan);
        }
        return plans_[belief] = std::nullopt;
    }

    const Task& task_;
    Budget& budget_;
    Relaxation relaxation_;
    Successors successors_;
    RowSet<std::uint64_t> states_;
    std::vector<double> estimates_;
    std::map<Belief, std::optional<Plan>> plans_;
    State next_;
};

}  // namespace

Sequence Plan::followed(const Task& task, State state) const {
    Sequence taken;
    State next;
    for (const Plan* plan = this;;) {
        for (const int op : plan->steps) {
            task.operators[taken.emplace_back(op)].apply(state, next);
            std::swap(state, next);
        }
        if (plan->branches.empty()) return taken;
        plan = &plan->branches[is_true(state, *task.operators[taken.back()].observes) ? 0 : 1];
    }
}

std::optional<Plan> find_branching_plan(const Task& task, Budget& budget) {
    return BranchingSearch(task, budget).run();
}

}  // namespace cueline::planner
