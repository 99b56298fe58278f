#include "director/timing/retime.h"
#include "tests/stages/by_hand.h"

namespace cueline::test {

TEST_CASE("an ordering holds a task back") {
    ShowByHand show;
    const TaskId first = show.wait(ada, 2);
    const TaskId second = show.wait(bob, 1);
    show.parts.graph.orderings.push_back({Ordering::Kind::end_to_start, first, second, 0.5});
    const Schedule schedule = retime(show.setup, show.parts.roster, show.parts.graph, show.parts.schedule);
    CHECK(schedule[first].end == Approx(2));
    CHECK(schedule[second].start == Approx(2.5));
}

}  // namespace cueline::test
