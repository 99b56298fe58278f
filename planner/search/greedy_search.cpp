// Lazy best-first search. It is guided by two measures, the length of a relaxed plan and the number of goals
// that are not met, and takes turns among four queues: every step, helpful steps by each measure, and steps
// from states that show something new. Helpful steps get extra turns while they make progress, and the novel
// ones carry the search across plateaus.
#include <array>
#include <climits>
#include <deque>
#include <map>

#include "planner/search/relaxed_planner.h"
#include "planner/search/row_set.h"
#include "planner/search/search.h"

namespace cueline::planner {
namespace {

constexpr int turns_for_progress = 1000;

/// Leaps find a plan much sooner, but a dearer one, so a task that is easy is solved without them. See
/// Budget.
constexpr double work_before_leaping = 2e5;

struct Queue {
    std::map<std::pair<int, int>, std::deque<Arrival>> buckets;
    int turns_taken = 0;

    void add(std::pair<int, int> key, int node, const std::vector<int>& ops) {
        if (ops.empty()) return;
        std::deque<Arrival>& bucket = buckets[key];
        for (const int op : ops) bucket.push_back({node, op});
    }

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

int goals_left(const Task& task, StateView state) {
    return int(std::ranges::count_if(task.goal.literals, [&](Literal goal) { return !is_met(state, goal); }));
}

/// Takes as many steps of a relaxed plan as can really be taken without undoing a goal, and moves `state` on.
Sequence look_ahead(const Task& task, std::vector<int> untaken, State& state, Budget& budget) {
    Sequence steps;
    State next;
    const auto applies_in = [&](const State& where) {
        return [&](int op) { return task.operators[op].precondition.holds(where); };
    };
    const auto is_undone = [&](Literal goal) { return is_met(state, goal) && !is_met(next, goal); };
    for (std::vector<int> ready;; ready.clear()) {
        std::ranges::copy_if(untaken, std::back_inserter(ready), applies_in(state));
        budget.spend(1 + untaken.size() / 8);
        int chosen = -1;
        for (const int op : ready) {
            budget.spend(1 + (task.goal.literals.size() + ready.size()) / 32);
            task.operators[op].apply(state, next);
            if (next == state || std::ranges::any_of(task.goal.literals, is_undone)) continue;
            // A step that stands in no other's way goes first, so that a truck is loaded before it leaves.
            const bool is_harmless =
                std::ranges::all_of(ready, [&](int other) { return other == op || applies_in(next)(other); });
            if (chosen < 0 || is_harmless) chosen = op;
            if (is_harmless) break;
        }
        if (chosen < 0) return steps;
        task.operators[steps.emplace_back(chosen)].apply(state, next);
        std::swap(state, next);
        std::erase(untaken, chosen);
    }
}

class GreedySearch {
public:
    GreedySearch(const Task& task, Budget& budget)
        : task_(task),
          budget_(budget),
          planner_(task, budget),
          successors_(task),
          state_(task.starts.front()) {}

    std::optional<Sequence> run() {
        const double leap_after = budget_.spent() + work_before_leaping;
        bool has_leapt = false;
        for (Arrival arrival;;) {
            if (const auto [number, is_new] = states_.insert(state_); is_new) {
                const int node = add_node(arrival, number);
                if (task_.goal.holds(state_)) return trace_back(arrivals_, node);
                const Promise promise = expand(node);
                const bool may_leap = promise == Promise::nearer || (promise == Promise::novel && !has_leapt);
                has_leapt = may_leap && budget_.spent() > leap_after && leap(node, arrival);
                if (has_leapt) continue;
            }
            if (queues_[every].buckets.empty()) return std::nullopt;
            has_leapt = false;
            arrival = std::ranges::min_element(queues_, {}, [](const Queue& queue) {
                          return std::pair(queue.buckets.empty(), queue.turns_taken);
                      })->take();
            task_.operators[arrival.op].apply(states_[state_of_[arrival.from]], state_);
        }
    }

private:
    enum QueueName : std::uint8_t { every, helpful_by_estimate, novel, helpful_by_goals, queue_count };
    enum class Promise : std::uint8_t { none, novel, nearer };

    int add_node(Arrival arrival, int state) {
        arrivals_.push_back(arrival);
        state_of_.push_back(state);
        return int(arrivals_.size()) - 1;
    }

    /// Queues the steps from the present state.
    Promise expand(int node) {
        const std::optional<int> length = planner_.estimate(state_);
        if (!length) return Promise::none;
        const int estimate = *length;
        const int left = goals_left(task_, state_);
        const bool is_nearer = estimate < least_estimate_ || left < fewest_left_;
        least_estimate_ = std::min(least_estimate_, estimate);
        fewest_left_ = std::min(fewest_left_, left);
        if (is_nearer) {
            queues_[helpful_by_estimate].turns_taken -= turns_for_progress;
            queues_[helpful_by_goals].turns_taken -= turns_for_progress;
        }
        const bool is_novel = novelty_.is_new(state_, left, estimate);
        const std::vector<int>& ops = successors_.of(state_);
        budget_.spend(10 + 2 * state_.size() + 3 * ops.size());
        helpful_.clear();
        std::ranges::copy_if(ops, std::back_inserter(helpful_),
                             [&](int op) { return planner_.is_helpful(op); });
        queues_[every].add({estimate, left}, node, ops);
        queues_[helpful_by_estimate].add({estimate, left}, node, helpful_);
        queues_[helpful_by_goals].add({left, estimate}, node, helpful_);
        if (is_novel) {
            queues_[novel].add({left, estimate - 1}, node, helpful_);
            queues_[novel].add({left, estimate}, node, ops);
        }
        return is_nearer ? Promise::nearer : is_novel ? Promise::novel : Promise::none;
    }

    /// Goes on by many steps at once, if it can, without judging the states on the way.
    bool leap(int node, Arrival& arrival) {
        const Sequence steps = look_ahead(task_, planner_.plan(), state_, budget_);
        if (steps.size() < 2) return false;
        arrival = {node, steps.front()};
        for (const int op : std::span(steps).subspan(1)) arrival = {add_node(arrival, -1), op};
        return true;
    }

    const Task& task_;
    Budget& budget_;
    RelaxedPlanner planner_;
    Successors successors_;
    State state_;
    RowSet<std::uint64_t> states_;
    std::vector<Arrival> arrivals_;  ///< for each node
    std::vector<int> state_of_;      ///< for each node; -1 in the middle of a leap
    Novelty novelty_;
    std::array<Queue, queue_count> queues_;
    std::vector<int> helpful_;
    int least_estimate_ = INT_MAX;
    int fewest_left_ = INT_MAX;
};

}  // namespace

std::optional<Sequence> find_any_plan(const Task& task, Budget& budget) {
    std::optional<Sequence> plan = GreedySearch(task, budget).run();
    return plan ? std::optional(without_needless_steps(task, *std::move(plan))) : std::nullopt;
}

}  // namespace cueline::planner
