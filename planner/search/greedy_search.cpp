// Lazy best-first search, which takes turns among three queues: every step, helpful steps, and steps from
// states that show something new. Helpful steps get extra turns while they make progress, and the novel
// ones carry the search across plateaus.
#include <cmath>
#include <deque>
#include <map>

#include "planner/search/relaxation.h"
#include "planner/search/row_set.h"
#include "planner/search/search.h"

namespace cueline::planner {
namespace {

constexpr int turns_for_progress = 1000;

struct Queue {
    std::map<std::pair<int, int>, std::deque<Arrival>> buckets;
    int turns_taken = 0;

    Arrival take() {
        ++turns_taken;
        std::deque<Arrival>& bucket = buckets.begin()->second;
        const Arrival step = bucket.front();
        bucket.pop_front();
        if (bucket.empty()) buckets.erase(buckets.begin());
        return step;
    }
};

/// Remembers which facts have been true among the states that are equally far along.
class Novelty {
public:
    bool is_new(StateView state, int goals_left, int estimate) {
        State& seen = seen_[{goals_left, estimate}];
        seen.resize(state.size(), 0);
        bool any = false;
        for (std::size_t i = 0; i < state.size(); ++i) {
            any |= (state[i] & ~seen[i]) != 0;
            seen[i] |= state[i];
        }
        return any;
    }

private:
    std::map<std::pair<int, int>, State> seen_;
};

/// Drops each step that the plan can do without, along with the later steps that needed it.
Sequence without_needless_steps(const Task& task, Sequence plan) {
    constexpr std::size_t longest = 3000;  // the work goes with the square of the length
    State before = task.starts.front();
    State next;
    for (std::size_t dropped = 0; dropped < plan.size() && plan.size() <= longest;) {
        Sequence shorter(plan.begin(), plan.begin() + std::ptrdiff_t(dropped));
        State state = before;
        for (std::size_t i = dropped + 1; i < plan.size(); ++i) {
            if (!task.operators[plan[i]].precondition.holds(state)) continue;
            task.operators[shorter.emplace_back(plan[i])].apply(state, next);
            std::swap(state, next);
        }
        if (task.goal.holds(state)) {
            plan = std::move(shorter);
        } else {
            task.operators[plan[dropped++]].apply(before, next);
            std::swap(before, next);
        }
    }
    return plan;
}

}  // namespace

std::optional<Sequence> find_any_plan(const Task& task, Budget& budget) {
    Relaxation relaxation(task, budget);
    Successors successors(task);
    RowSet<std::uint64_t> states;
    std::vector<Arrival> arrivals;
    Novelty novelty;
    std::array<Queue, 3> queues;
    auto& [every, helpful, novel] = queues;
    double best = HUGE_VAL;
    int fewest_left = int(task.goal.literals.size());

    State state = task.starts.front();
    for (Arrival arrival;;) {
        if (const auto [number, is_new] = states.insert(state); is_new) {
            arrivals.push_back(arrival);
            if (task.goal.holds(state)) return without_needless_steps(task, trace_back(arrivals, number));
            if (const double estimate = relaxation.estimate(state, false); std::isfinite(estimate)) {
                const int left = int(std::ranges::count_if(
                    task.goal.literals, [&](Literal l) { return is_true(state, l / 2) == (l % 2 == 1); }));
                if (estimate < best || left < fewest_left) helpful.turns_taken -= turns_for_progress;
                best = std::min(best, estimate);
                fewest_left = std::min(fewest_left, left);
                const bool fresh = novelty.is_new(state, left, int(estimate));
                const std::vector<int>& ops = successors.of(state);
                budget.spend(10 + 2 * state.size() + 3 * ops.size());
                for (const int op : ops) {
                    every.buckets[{int(estimate), left}].push_back({number, op});
                    if (relaxation.is_helpful(op))
                        helpful.buckets[{int(estimate), left}].push_back({number, op});
                    if (fresh)
                        novel.buckets[{left, int(estimate) - (relaxation.is_helpful(op) ? 1 : 0)}].push_back(
                            {number, op});
                }
            }
        }
        if (every.buckets.empty()) return std::nullopt;
        arrival = std::ranges::min_element(queues, {}, [](const Queue& q) {
                      return std::pair(q.buckets.empty(), q.turns_taken);
                  })->take();
        task.operators[arrival.op].apply(states[arrival.from], state);
    }
}

}  // namespace cueline::planner
