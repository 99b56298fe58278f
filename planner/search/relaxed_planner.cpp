#include "planner/search/relaxed_planner.h"

#include <utility>

namespace cueline::planner {
namespace {

constexpr int greatest_value = 1 << 14;  // sums can double at every step, and each value has a bucket

}  // namespace

RelaxedPlanner::RelaxedPlanner(const Task& task, Budget& budget)
    : graph_(task),
      budget_(budget),
      users_(graph_.users.size()),
      buckets_(1),
      in_plan_(task.operators.size(), 0) {
    std::vector<std::pair<int, const RelaxedTask::Link*>> members;
    for (const RelaxedTask::Link& link : graph_.links) {
        if (link.effects.empty()) continue;
        const auto [group, is_new] = needs_.insert(link.needs);
        members.emplace_back(group, &link);
        if (!is_new) continue;
        fresh_.push_back({int(link.needs.size())});
        for (const int need : link.needs) users_[need].push_back(group);
    }
    std::ranges::sort(members);
    for (const auto& [group, link] : members) {
        first_yield_.resize(group + 1, int(yields_.size()));
        for (const int node : link->effects) {
            yields_.push_back({node, link->op < 0 ? 0 : 1});
            sources_.push_back({group, link->op});
        }
    }
    first_yield_.push_back(int(yields_.size()));
}

bool RelaxedPlanner::explore(StateView state) {
    groups_ = fresh_;
    values_.assign(users_.size(), greatest_value + 1);
    best_yield_.assign(users_.size(), -1);
    int highest = 0;
    std::size_t work = users_.size() + groups_.size() / 4;
    const auto settle = [&](int node, int value) {
        work += 8 + users_[node].size();
        for (const int number : users_[node]) {
            Group& group = groups_[number];
            group.value = std::min(group.value + value, greatest_value);
            if (--group.waiting > 0) continue;
            const int sum = group.value;
            const int end = first_yield_[number + 1];
            work += 2 + end - first_yield_[number];
            for (int i = first_yield_[number]; i < end; ++i) {
                const int effect = yields_[i].node;
                const int reached = std::min(sum + yields_[i].steps, greatest_value);
                if (reached >= values_[effect]) continue;
                values_[effect] = reached;
                best_yield_[effect] = i;
                highest = std::max(highest, reached);
                if (reached >= std::ssize(buckets_)) buckets_.resize(reached + 1);
                buckets_[reached].push_back(effect);
            }
        }
    };
    graph_.each_true_node(state, [&](int node) { values_[node] = 0; });
    graph_.each_true_node(state, [&](int node) { settle(node, 0); });
    for (int value = 0; value <= highest; ++value) {
        // Ties go by number, and so the same way in every state. That gives shorter tours of a grid.
        std::ranges::sort(buckets_[value]);
        while (!buckets_[value].empty() && best_yield_[graph_.goal] < 0) {
            const int node = buckets_[value].back();
            buckets_[value].pop_back();
            if (values_[node] == value) settle(node, value);
        }
        buckets_[value].clear();
    }
    budget_.spend((work + highest) / 64 + 2);
    return best_yield_[graph_.goal] >= 0;
}

std::optional<int> RelaxedPlanner::estimate(StateView state) {
    ++round_;
    plan_.clear();
    if (!explore(state)) return std::nullopt;
    for (pending_ = {graph_.goal}; !pending_.empty();) {
        const int yield = std::exchange(best_yield_[pending_.back()], -1);
        pending_.pop_back();
        if (yield < 0) continue;
        const auto [group, op] = sources_[yield];
        if (op >= 0 && std::exchange(in_plan_[op], round_) != round_)
            plan_.emplace_back(values_[yields_[yield].node], op);
        for (const int need : needs_[group]) pending_.push_back(need);
    }
    return int(plan_.size());
}

std::vector<int> RelaxedPlanner::plan() {
    std::ranges::sort(plan_);
    std::vector<int> ops;
    for (const auto& [value, op] : plan_) ops.push_back(op);
    return ops;
}

}  // namespace cueline::planner
