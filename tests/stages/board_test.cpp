#include "director/board/beats.h"
#include "tests/support/test.h"

namespace cueline::test {

TEST_CASE("a camera's move is told as the camera sees it") {
    using director::Viewpoint;
    const Viewpoint start{.eye = {0, 1.5, 5}, .target = {0, 1.5, 0}};
    const auto told = [&](const Viewpoint& end) { return sentence_of(move_between(start, end)); };
    CHECK(told({.eye = {0, 1.5, 3}, .target = {0, 1.5, 0}}) == "The camera moves in.");
    CHECK(told({.eye = {2, 1.5, 5}, .target = {0, 1.5, 0}}) == "The camera tracks right.");
    CHECK(told({.eye = start.eye, .target = {-4, 1.5, 0}}) == "The camera pans left.");
    CHECK(told({.eye = {0, 3, 5}, .target = start.target, .spread = 0.8}) ==
          "The camera rises and zooms out.");
    CHECK(move_between(start, {.eye = {0.03, 1.52, 5}, .target = {0.1, 1.5, 0}}).is_none());
}

TEST_CASE("a clock carries its tenths into the minutes") {
    CHECK(director::clock_of(59.97) == "1:00.0");
    CHECK(director::clock_of(62.5) == "1:02.5");
}

}  // namespace cueline::test
