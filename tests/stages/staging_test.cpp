#include "director/staging/stage.h"
#include "tests/stages/by_hand.h"

namespace cueline::test {

TEST_CASE("a call becomes tasks, and changes the world") {
    ShowByHand show;
    const ActionId crouch = show.action("crouch");
    const Staged staged =
        stage({.action = crouch, .asked = crouch, .actor = bob, .origin = {Origin::Kind::direction, "d1"}},
              show.parts.show, show.parts.graph, show.parts.world);
    CHECK(staged.diagnostics.empty());
    CHECK(show.parts.graph.lanes[bob].tasks.size() == 1);
    CHECK(show.setup.stage[show.parts.world.actors[bob].posture].name == "crouch");
}

}  // namespace cueline::test
