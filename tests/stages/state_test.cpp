#include "tests/stages/by_hand.h"

namespace cueline::test {

TEST_CASE("a commit ends the batch") {
    ShowByHand show;
    const TaskId first = show.wait(ada, 1);
    show.parts.graph.commit();
    CHECK_FALSE(show.parts.graph.has_a_batch());
    const TaskId second = show.wait(ada, 1);
    CHECK(show.parts.graph.is_committed(first));
    CHECK_FALSE(show.parts.graph.is_committed(second));
}

}  // namespace cueline::test
