#include "director/load/setup.h"
#include "motionlib/body/body.h"
#include "tests/support/test.h"

namespace cueline::test {

TEST_CASE("loading gives each actor a body, and parses the drawing") {
    const scene::Scene scene{.actors = {{.id = "ada", .height = 1.4}},
                             .strokes = {{.id = "s", .points = {{0, 0, 0}, {0, 0, 3}}}}};
    const director::Setup setup = director::load(scene, director::Assets::in_process());
    CHECK(setup.body(scene::ActorId(0)).scale == Approx(0.8));
    CHECK(setup.tree.motions.size() == 1);
}

}  // namespace cueline::test
