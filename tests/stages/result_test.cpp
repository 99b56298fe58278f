#include "director/result/take.h"
#include "tests/support/test.h"

namespace cueline::test {

TEST_CASE("each change to a prop holds until the next") {
    const auto at = [](double x) { return [x](double) { return scene::PropPose{.mark = {{x, 0, 0}}}; }; };
    const director::Take take({}, {{{-HUGE_VAL, at(1)}, {2, at(5)}}}, 4);
    CHECK(take.prop(0, 1.9).mark.at.x() == 1);
    CHECK(take.prop(0, 2.1).mark.at.x() == 5);
}

}  // namespace cueline::test
