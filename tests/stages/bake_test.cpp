#include "director/bake/bake.h"

#include "director/timing/retime.h"
#include "tests/stages/by_hand.h"

namespace cueline::test {

TEST_CASE("a timed lap is baked into a walk") {
    ShowByHand show;
    ShowParts& parts = show.parts;
    show.walk(ada, {2, 0, 1});
    parts.schedule = retime(show.setup, parts.roster, parts.graph, parts.schedule);
    parts.tracks = bake(parts.graph, parts.schedule, parts.tracks);
    parts.graph.commit();
    const Take take = final_take(parts.show, 0, parts.tracks);
    CHECK((scene::level(take.hips(ada, take.duration())) - Vec3(2, 0, 1)).norm() < 0.06);
}

}  // namespace cueline::test
