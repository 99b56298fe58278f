#include "director/narration/wording.h"
#include "tests/stages/by_hand.h"

namespace cueline::test {

TEST_CASE("a step is told in the words of its action's file") {
    const ShowByHand show;
    const Step step{.actor = ada, .what = show.action("handshake"), .action = "handshake", .target = "bob"};
    CHECK(told(show.setup.stage, step, grammar::Tense::past).starts_with("shook hands with "));
    CHECK(caption_of(show.setup.stage, step).starts_with("shakes hands with "));
}

}  // namespace cueline::test
