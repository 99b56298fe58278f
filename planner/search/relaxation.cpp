#include "planner/search/relaxation.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cueline::planner {

Relaxation::Relaxation(const Task& task, Budget& budget)
    : budget_(budget), graph_(task), makers_(graph_.users.size()), in_plan_(task.operators.size(), 0) {
    for (const Operator& op : task.operators) costs_.push_back(op.cost);
    for (int number = 0; const Link& link : graph_.links) {
        for (const int node : link.effects) makers_[node].push_back(number);
        fresh_.push_back({int(link.needs.size())});
        work_ += link.needs.size() + 1;
        ++number;
    }
}

void Relaxation::explore(StateView state, const std::vector<double>& costs, bool sum) {
    budget_.spend(work_ / 12 + 2);
    states_ = fresh_;
    values_.assign(graph_.users.size(), HUGE_VAL);
    best_link_.assign(graph_.users.size(), -1);
    queue_.clear();
    const auto settle = [&](int node) {
        for (const int number : graph_.users[node]) {
            LinkState& link = states_[number];
            link.value = sum ? link.value + values_[node] : values_[node];
            if (--link.waiting > 0) continue;
            link.last_need = node;
            const double value =
                link.value + (graph_.links[number].op < 0 ? 0 : costs[graph_.links[number].op]);
            for (const int effect : graph_.links[number].effects) {
                if (value >= values_[effect]) continue;
                values_[effect] = value;
                best_link_[effect] = number;
                queue_.emplace_back(-value, effect);
                std::ranges::push_heap(queue_);
            }
        }
    };
    graph_.each_true_node(state, [&](int node) { values_[node] = 0; });
    graph_.each_true_node(state, settle);
    while (!queue_.empty()) {
        std::ranges::pop_heap(queue_);
        const auto [value, node] = queue_.back();
        queue_.pop_back();
        if (node == graph_.goal && sum) return;
        if (-value == values_[node]) settle(node);
    }
}

double Relaxation::estimate(StateView state) {
    explore(state, costs_, true);
    ++round_;
    double total = std::isinf(values_[graph_.goal]) ? HUGE_VAL : 0;
    for (std::vector pending{graph_.goal}; !pending.empty();) {
        const int number = std::exchange(best_link_[pending.back()], -1);
        pending.pop_back();
        if (number < 0) continue;
        const Link& link = graph_.links[number];
        if (link.op >= 0 && std::exchange(in_plan_[link.op], round_) != round_) total += costs_[link.op];
        pending.insert(pending.end(), link.needs.begin(), link.needs.end());
    }
    return total;
}

/// Operators of which every plan has one: those that lead into the nodes from which the goal is free.
std::vector<int> Relaxation::find_cut(StateView state, const std::vector<double>& costs) {
    enum Zone : std::uint8_t { unseen, near_goal, near_start };
    std::vector<Zone> zones(graph_.users.size(), unseen);
    std::vector<int> pending;
    const auto enter = [&](int node, Zone zone) {
        if (node < 0 || zones[node] != unseen) return;
        zones[node] = zone;
        pending.push_back(node);
    };
    const auto take = [&] {
        const int node = pending.back();
        pending.pop_back();
        return node;
    };
    for (enter(graph_.goal, near_goal); !pending.empty();) {
        for (const int number : makers_[take()]) {
            if (graph_.links[number].op < 0 || costs[graph_.links[number].op] == 0)
                enter(states_[number].last_need, near_goal);
        }
    }
    std::vector<int> cut;
    ++round_;
    for (graph_.each_true_node(state, [&](int node) { enter(node, near_start); }); !pending.empty();) {
        const int node = take();
        for (const int number : graph_.users[node]) {
            if (states_[number].last_need != node) continue;
            const Link& link = graph_.links[number];
            for (const int effect : link.effects) {
                if (zones[effect] == near_goal && std::exchange(in_plan_[link.op], round_) != round_)
                    cut.push_back(link.op);
                enter(effect, near_start);
            }
        }
    }
    return cut;
}

double Relaxation::lower_bound(StateView state) {
    std::vector<double> costs = costs_;
    for (double total = 0;;) {
        explore(state, costs, false);
        if (values_[graph_.goal] == 0 || std::isinf(values_[graph_.goal]))
            return total + values_[graph_.goal];
        const std::vector<int> cut = find_cut(state, costs);
        const double least = costs[std::ranges::min(cut, {}, [&](int op) { return costs[op]; })];
        for (const int op : cut) costs[op] -= least;
        total += least;
    }
}

}  // namespace cueline::planner
