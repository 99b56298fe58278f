#include "director/traffic/swerve.h"
#include "tests/support/test.h"

namespace cueline::test {

TEST_CASE("a way swerves round somebody, and keeps its ends") {
    const scene::Curve way({{0, 0, 0}, {0, 0, 8}});
    const scene::Vec3 somebody(0.1, 0, 4);
    const scene::Curve bent =
        director::swerved(way, 0.5, somebody, 0.7, director::side_of(way, 0.5, somebody));
    for (const scene::Vec3& point : bent.points()) CHECK((point - somebody).norm() > 0.65);
    CHECK((bent.back() - way.back()).norm() < 1e-6);
}

}  // namespace cueline::test
