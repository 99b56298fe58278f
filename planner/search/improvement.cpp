// Makes a plan cheaper by planning parts of it again. Each part is a run of steps that depend on one another,
// drawn at random and solved as a window. A way that only costs the same is taken too, since it opens other
// chances.
#include "planner/search/window_builder.h"

namespace cueline::planner {
namespace {

constexpr int most_window_states = 1500;
constexpr int first_window_steps = 10;
constexpr std::size_t fruitless_tries_per_step = 6;

/// Of a step's mean cost. It keeps steps that are free from piling up.
constexpr double share_charged_per_step = 1e-4;

double cost_of(const Task& task, const Sequence& steps) {
    double cost = 0;
    for (const int op : steps) cost += task.operators[op].cost;
    return cost;
}

class Improver {
public:
    Improver(const Task& task, const Sequence& plan, double work)
        : task_(task),
          budget_(work),
          plan_(task, plan),
          builder_(task, share_charged_per_step * cost_of(task, plan) / double(plan.size()), budget_) {}

    Sequence run() {
        try {
            for (std::size_t fruitless = 0; fruitless < fruitless_tries_per_step * plan_.steps.size();)
                fruitless = try_a_window() ? 0 : fruitless + 1;
        } catch (const Budget::Spent&) {
            // The plan is valid at every point at which work is counted.
        }
        return operators_of(plan_.steps);
    }

private:
    /// The standard distributions differ from one library to another.
    int below(std::size_t count) { return int(random_() % count); }
    bool by_chance() { return below(2) == 0; }

    /// Returns whether the plan became cheaper.
    bool try_a_window() {
        budget_.spend(60 + plan_.steps.size() / 2);
        const std::size_t most_steps = 2 + usual_steps_ / 2 + below(usual_steps_);
        const int seed = below(plan_.steps.size());
        const TracedPlan::Range range = plan_.gather(seed, by_chance(), most_steps, Window::most_facts);
        const std::size_t steps = plan_.in(range).size();
        if (steps == 0) return false;  // the seed alone flips too many facts

        builder_.open(plan_, range);
        if (by_chance()) builder_.widen(random_);
        const std::optional<Sequence> way =
            find_way_through(builder_.build(plan_, range), most_window_states, budget_);

        // Windows grow until they are as large as can be solved.
        if (!way) usual_steps_ -= usual_steps_ / 5;
        if (way && steps == most_steps) usual_steps_ += 1 + usual_steps_ / 16;
        return way && take(*way, range);
    }

    /// Puts `way` in the place of the range, unless it is dearer. Returns whether it is cheaper.
    bool take(const Sequence& way, TracedPlan::Range range) {
        const Sequence old = operators_of(plan_.in(range));
        const double saving = cost_of(task_, old) - cost_of(task_, way);
        if (saving < 0 || way == old) return false;
        Sequence ops = operators_of(plan_.steps);
        ops.insert(ops.erase(ops.begin() + range.first, ops.begin() + range.last), way.begin(), way.end());
        plan_ = TracedPlan(task_, ops);
        budget_.spend(3 * ops.size());
        return saving > 0;
    }

    const Task& task_;
    Budget budget_;
    TracedPlan plan_;
    WindowBuilder builder_;
    int usual_steps_ = first_window_steps;
    std::mt19937 random_;  ///< its seed is fixed, so that the answer is always the same
};

}  // namespace

Sequence improved(const Task& task, const Sequence& plan, double work) {
    return plan.empty() ? plan : Improver(task, plan, work).run();
}

}  // namespace cueline::planner
