#include "planner/solve.h"
#include "tests/fuzz/fuzzing.h"

using namespace cueline;

/// A domain, a bar, and a problem.
void try_text(const std::string& text) {
    const std::size_t bar = std::min(text.find('|'), text.size());
    const planner::Source domain{"domain", text.substr(0, bar)};
    const planner::Source problem{"problem", text.substr(std::min(bar + 1, text.size()))};
    planner::solve(planner::read_model({&domain, 1}, problem),
                   {.optimal = text.size() % 2 == 0, .work = 2e5});
}
