#include "app/cli/solve_command.h"

#include <iostream>

#include <fmt/format.h>

#include "planner/solve.h"
#include "scene/files.h"

namespace cueline::cli {
namespace {

planner::Source source_of(const std::filesystem::path& file) {
    return {file.string(), scene::read_text(file)};
}

void print(const planner::Task& task, const planner::Plan& plan) {
    for (const int op : plan.steps) std::cout << task.operators[op].text() << "\n";
    if (plan.branches.empty()) return;
    const std::string& fact = task.facts[*task.operators[plan.steps.back()].observes];
    std::cout << "; if " << fact << "\n";
    print(task, plan.branches[0]);
    std::cout << "; if not " << fact << "\n";
    print(task, plan.branches[1]);
    std::cout << "; end if " << fact << "\n";
}

}  // namespace

int solve(const Invocation& call) {
    const planner::Source domain = source_of(call.domain);
    const planner::Model model = planner::read_model({&domain, 1}, source_of(call.problem));
    const std::optional world = call.world ? std::optional(source_of(*call.world)) : std::nullopt;
    planner::SolveOptions options{.optimal = call.optimal, .improve = true};
    options.work *= call.effort;
    auto [verdict, task, plan] = planner::solve(model, options);

    if (verdict != planner::Verdict::gave_up && task.starts.empty()) {
        throw scene::FileError(call.problem.string(), "no start meets every oneof and or of :init");
    }
    if (verdict != planner::Verdict::solved) {
        std::cout << (verdict == planner::Verdict::no_plan ? "; no plan\n" : "; gave up\n");
        return exit_status::partly_performed;
    }
    const bool may_cost_more = call.optimal && task.starts.size() > 1;
    if (may_cost_more) std::cerr << "warning: a plan for an uncertain start may not be the cheapest\n";
    if (world) plan = {plan.followed(task, planner::start_of(task, *world))};
    print(task, plan);
    if (plan.branches.empty()) {
        double cost = 0;
        for (const int op : plan.steps) cost += task.operators[op].cost;
        std::cout << fmt::format("; cost {}\n", cost);
    }
    std::cout << "; solved\n";
    return call.status_after_warnings(may_cost_more);
}

}  // namespace cueline::cli
