#include "director/script/script.h"

#include "tests/stages/by_hand.h"

namespace cueline::test {

TEST_CASE("English becomes a call") {
    scene::Scene scene = two_people();
    scene.directions.push_back({.id = "d1", .text = "Bob, wave to Ada"});
    ShowByHand show(scene);
    Log log;
    Script script(show.parts.show, show.parts.roster, log, {});
    REQUIRE(script.next_batch());
    const ActionCall call = script.next_call().value_or(ActionCall());
    CHECK(call.action == show.action("wave"));
    CHECK(call.actor == bob);
    CHECK(call.partner().value_or(bob) == ada);
}

}  // namespace cueline::test
