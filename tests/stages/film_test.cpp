#include "director/film/cameras.h"
#include "tests/support/test.h"

namespace cueline::test {

TEST_CASE("a shot lasts until the next one") {
    const scene::Scene scene{
        .cameras = {{.id = "wide", .at = {0, 2, 6}}},
        .shots = {{.id = "late", .camera = "wide", .start = 3.0}, {.id = "early", .camera = "wide"}}};
    director::Performance performance{.take = {{}, {}, 5}};
    director::shoot(scene, performance);
    REQUIRE(performance.film.cuts.size() == 2);
    CHECK(performance.film.cuts[0].end == 3);
    CHECK(performance.film.cuts[1].end == 5);
}

}  // namespace cueline::test
