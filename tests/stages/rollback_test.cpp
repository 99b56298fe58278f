#include "director/rollback/rollback.h"

#include "director/bake/bake.h"
#include "director/timing/retime.h"
#include "tests/stages/by_hand.h"

namespace cueline::test {

TEST_CASE("what has not begun is taken back") {
    ShowByHand show;
    ShowParts& parts = show.parts;
    show.walk(ada, {0, 0, -8});
    show.wait(ada, 5);
    parts.schedule = retime(show.setup, parts.roster, parts.graph, parts.schedule);
    parts.tracks = bake(parts.graph, parts.schedule, parts.tracks);
    parts.graph.commit();
    parts.tracks.commit();
    CHECK(roll_back(parts, ada, 2).size() == 2);
    CHECK(parts.show.timed_steps().size() == 1);
    CHECK(parts.show.free_at(ada) < 4);
}

}  // namespace cueline::test
