#include "planner/search/task.h"

#include <algorithm>

namespace cueline::planner {

bool Condition::holds(StateView state) const {
    for (const Literal literal : literals) {
        if (!is_met(state, literal)) return false;
    }
    return std::ranges::all_of(alternatives, [&](const std::vector<Condition>& options) {
        return std::ranges::any_of(options, [&](const Condition& option) { return option.holds(state); });
    });
}

void Operator::apply(StateView before, State& after) const {
    after.assign(before.begin(), before.end());
    for (const bool truth : {false, true}) {
        for (const Change& change : changes) {
            if (!change.condition.holds(before)) continue;
            for (const Literal literal : change.literals) {
                if ((literal % 2 == 0) == truth) set(after, literal / 2, truth);
            }
        }
    }
}

std::string Operator::text() const {
    std::string text = "(" + action;
    for (const std::string& argument : arguments) text += " " + argument;
    return text + ")";
}

}  // namespace cueline::planner
