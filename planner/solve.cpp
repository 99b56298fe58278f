#include "planner/solve.h"

#include <algorithm>

#include <fmt/format.h>

#include "planner/pddl/grounding.h"
#include "scene/text.h"

namespace cueline::planner {
namespace {

void list_atoms(const Form& form, const Task& task, std::vector<Fact>& listed) {
    if (form.expect_list("an atom").head().empty() || form.head() == "and" || form.head() == ":init") {
        for (const Form& part : form.head().empty() ? std::span(form.items) : form.tail())
            list_atoms(part, task, listed);
        return;
    }
    std::string text;
    for (const Form& word : form.items) text += (text.empty() ? "(" : " ") + word.expect_word("a name");
    text += ")";
    const auto found = std::ranges::find(task.uncertain, text, [&](Fact fact) { return task.facts[fact]; });
    if (found == task.uncertain.end()) form.fail(text + " is not one of the problem's uncertain atoms");
    listed.push_back(*found);
}

}  // namespace

Solution solve(const Model& model, const SolveOptions& options) {
    Solution solution;
    try {
        Budget budget(options.work);
        const Task& task = solution.task = ground(model, budget);
        if (options.forbids) std::erase_if(solution.task.operators, options.forbids);
        std::optional<Plan> plan;
        if (task.starts.size() > 1) {
            plan = find_branching_plan(task, budget);
        } else if (task.starts.size() == 1) {
            if (auto steps = (options.optimal ? find_cheapest_plan : find_any_plan)(task, budget))
                plan = {*std::move(steps)};
        }
        solution.verdict = plan ? Verdict::solved : Verdict::no_plan;
        solution.plan = plan.value_or(Plan());
    } catch (const Budget::Spent&) {
        solution.verdict = Verdict::gave_up;
    }
    return solution;
}

const State& start_of(const Task& task, const Source& world) {
    const Form file = read_forms(world);
    std::vector<Fact> listed;
    for (const Form& form : file.items) list_atoms(form, task, listed);
    const auto found = std::ranges::find_if(task.starts, [&](const State& start) {
        return std::ranges::all_of(task.uncertain, [&](Fact fact) {
            return is_true(start, fact) == (std::ranges::count(listed, fact) > 0);
        });
    });
    if (found == task.starts.end())
        file.fail("the problem does not allow this start; it breaks a oneof or an or");
    return *found;
}

}  // namespace cueline::planner
