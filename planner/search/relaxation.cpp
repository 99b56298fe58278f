#include "planner/search/relaxation.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cueline::planner {

Relaxation::Relaxation(const Task& task, Budget& budget)
    : budget_(budget),
      users_(2 * task.facts.size()),
      lengths_(task.operators.size(), 1),
      in_plan_(task.operators.size(), 0) {
    always_ = add_node();
    goal_ = add_node();
    for (const Operator& op : task.operators) {
        std::vector<int> needs;
        add_needs(op.precondition, needs);
        for (const Operator::Change& change : op.changes) {
            Link link{needs, change.literals, int(costs_.size())};
            add_needs(change.condition, link.needs);
            add_link(std::move(link));
        }
        costs_.push_back(op.cost);
    }
    Link last{.effects = {goal_}};
    add_needs(task.goal, last.needs);
    add_link(std::move(last));
    drop_unused_effects();
}

int Relaxation::add_node() {
    users_.emplace_back();
    return int(users_.size()) - 1;
}

void Relaxation::add_link(Link link) {
    if (link.needs.empty()) link.needs = {always_};
    std::ranges::sort(link.needs);
    link.needs.erase(std::unique(link.needs.begin(), link.needs.end()), link.needs.end());
    for (const int need : link.needs) users_[need].push_back(int(links_.size()));
    fresh_.push_back({int(link.needs.size())});
    work_ += link.needs.size() + 1;
    links_.push_back(std::move(link));
}

void Relaxation::add_needs(const Condition& condition, std::vector<int>& needs) {
    needs.insert(needs.end(), condition.literals.begin(), condition.literals.end());
    for (const std::vector<Condition>& options : condition.alternatives) {
        const int choice = needs.emplace_back(add_node());
        for (const Condition& option : options) {
            Link link{.effects = {choice}};
            add_needs(option, link.needs);
            add_link(std::move(link));
        }
    }
}

void Relaxation::drop_unused_effects() {
    makers_.resize(users_.size());
    for (int number = 0; Link & link : links_) {
        std::erase_if(link.effects, [&](int node) { return node != goal_ && users_[node].empty(); });
        for (const int node : link.effects) makers_[node].push_back(number);
        ++number;
    }
    for (Literal literal = 0; literal < always_; ++literal) {
        if (!users_[literal].empty()) used_literals_.push_back(literal);
    }
}

template <class Visit>
void Relaxation::each_true_node(StateView state, Visit visit) const {
    visit(always_);
    for (const Literal literal : used_literals_) {
        if (is_true(state, literal / 2) == (literal % 2 == 0)) visit(literal);
    }
}

void Relaxation::explore(StateView state, const std::vector<double>& costs, bool sum) {
    budget_.spend(work_ / 12 + 2);
    states_ = fresh_;
    values_.assign(users_.size(), HUGE_VAL);
    best_link_.assign(users_.size(), -1);
    queue_.clear();
    const auto settle = [&](int node) {
        for (const int number : users_[node]) {
            LinkState& link = states_[number];
            link.value = sum ? link.value + values_[node] : values_[node];
            if (--link.waiting > 0) continue;
            link.last_need = node;
            const double value = link.value + (links_[number].op < 0 ? 0 : costs[links_[number].op]);
            for (const int effect : links_[number].effects) {
                if (value >= values_[effect]) continue;
                values_[effect] = value;
                best_link_[effect] = number;
                queue_.emplace_back(-value, effect);
                std::ranges::push_heap(queue_);
            }
        }
    };
    each_true_node(state, [&](int node) { values_[node] = 0; });
    each_true_node(state, settle);
    while (!queue_.empty()) {
        std::ranges::pop_heap(queue_);
        const auto [value, node] = queue_.back();
        queue_.pop_back();
        if (node == goal_ && sum) return;
        if (-value == values_[node]) settle(node);
    }
}

double Relaxation::estimate(StateView state, bool by_cost) {
    const std::vector<double>& costs = by_cost ? costs_ : lengths_;
    explore(state, costs, true);
    ++round_;
    double total = std::isinf(values_[goal_]) ? HUGE_VAL : 0;
    for (std::vector pending{goal_}; !pending.empty();) {
        const int number = std::exchange(best_link_[pending.back()], -1);
        pending.pop_back();
        if (number < 0) continue;
        const Link& link = links_[number];
        if (link.op >= 0 && std::exchange(in_plan_[link.op], round_) != round_) total += costs[link.op];
        pending.insert(pending.end(), link.needs.begin(), link.needs.end());
    }
    return total;
}

/// Operators of which every plan has one: those that lead into the nodes from which the goal is free.
std::vector<int> Relaxation::find_cut(StateView state, const std::vector<double>& costs) {
    enum Zone : std::uint8_t { unseen, near_goal, near_start };
    std::vector<Zone> zones(users_.size(), unseen);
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
    for (enter(goal_, near_goal); !pending.empty();) {
        for (const int number : makers_[take()]) {
            if (links_[number].op < 0 || costs[links_[number].op] == 0)
                enter(states_[number].last_need, near_goal);
        }
    }
    std::vector<int> cut;
    ++round_;
    for (each_true_node(state, [&](int node) { enter(node, near_start); }); !pending.empty();) {
        const int node = take();
        for (const int number : users_[node]) {
            if (states_[number].last_need != node) continue;
            const Link& link = links_[number];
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
        if (values_[goal_] == 0 || std::isinf(values_[goal_])) return total + values_[goal_];
        const std::vector<int> cut = find_cut(state, costs);
        const double least = costs[std::ranges::min(cut, {}, [&](int op) { return costs[op]; })];
        for (const int op : cut) costs[op] -= least;
        total += least;
    }
}

}  // namespace cueline::planner
