#include "planner/solve.h"

#include <algorithm>

#include <fmt/format.h>

#include "planner/pddl/grounding.h"
#include "scene/text.h"

namespace cueline::planner {
namespace {

// The work of improving a plan grows with the work of finding it, and with its length. See Budget.
constexpr double share_to_improve = 0.15;
constexpr double work_to_improve_a_step = 1200;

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

std::optional<Sequence> find_sequence(const Task& task, const SolveOptions& options, Budget& budget) {
    if (options.optimal) return find_cheapest_plan(task, budget);
    std::optional<Sequence> plan = find_any_plan(task, budget);
    if (!plan || !options.improve) return plan;
    const double earned = share_to_improve * budget.spent() + work_to_improve_a_step * double(plan->size());
    return improved(task, *plan, std::min(earned, options.work - budget.spent()));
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
            if (auto steps = find_sequence(task, options, budget)) plan = {*std::move(steps)};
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
