#include "planner/search/relaxed_task.h"

#include <algorithm>

namespace cueline::planner {

RelaxedTask::RelaxedTask(const Task& task) : users(2 * task.facts.size()) {
    always = add_node();
    goal = add_node();
    for (int number = 0; const Operator& op : task.operators) {
        std::vector<int> needs;
        add_needs(op.precondition, needs);
        for (const Operator::Change& change : op.changes) {
            Link link{needs, change.literals, number};
            add_needs(change.condition, link.needs);
            add_link(std::move(link));
        }
        ++number;
    }
    Link last{.effects = {goal}};
    add_needs(task.goal, last.needs);
    add_link(std::move(last));
    for (Link& link : links)
        std::erase_if(link.effects, [&](int node) { return node != goal && users[node].empty(); });
    for (Literal literal = 0; literal < always; ++literal) {
        if (!users[literal].empty()) used_literals.push_back(literal);
    }
}

int RelaxedTask::add_node() {
    users.emplace_back();
    return int(users.size()) - 1;
}

void RelaxedTask::add_link(Link link) {
    if (link.needs.empty()) link.needs = {always};
    std::ranges::sort(link.needs);
    link.needs.erase(std::unique(link.needs.begin(), link.needs.end()), link.needs.end());
    for (const int need : link.needs) users[need].push_back(int(links.size()));
    links.push_back(std::move(link));
}

void RelaxedTask::add_needs(const Condition& condition, std::vector<int>& needs) {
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

}  // namespace cueline::planner
