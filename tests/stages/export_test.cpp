#include "director/export/export.h"

#include "director/load/setup.h"
#include "scene/files.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

namespace cueline::test {

TEST_CASE("a set is exported with no performer") {
    const scene::Scene scene{.props = {{.id = "strongbox", .kind = "crate"}}};
    const director::Setup setup = director::load(scene, director::Assets::in_process());
    const director::PropTrack still{{-HUGE_VAL, [&](double) { return setup.stage.set.props[0].start; }}};
    const TemporaryFolder folder;
    director::export_take({.stage = setup.stage, .take = {{}, {still}, 1}}, {.frames = {0, 1}},
                          folder.path / "set.gltf");
    CHECK(contains(scene::read_text(folder.path / "set.gltf"), "strongbox"));
}

}  // namespace cueline::test
