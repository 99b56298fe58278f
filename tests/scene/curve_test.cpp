#include "scene/curve.h"

#include "tests/support/test.h"

using namespace cueline::scene;

namespace {

std::vector<Vec3> circle(int gaps) {
    std::vector<Vec3> points;
    for (int i = 0; i <= gaps; ++i) points.push_back(ahead(2 * pi * i / gaps));
    return points;
}

}  // namespace

TEST_CASE("a fit stays within its tolerance of every point") {
    const auto points = circle(300);
    const Curve curve = Curve::fit(points, 0.002);
    for (const Vec3& point : points) CHECK(curve.nearest(point).distance <= 0.0021);
    CHECK(curve.length() == Approx(2 * pi).margin(0.02));
}

TEST_CASE("a fit rounds the gaps of a sparse stroke") {
    const Curve curve = Curve::fit(circle(8));
    // Midway between two points, a straight join would be 7.6 cm inside the circle.
    CHECK(curve.at(3.5 / 8).norm() == Approx(1).margin(0.01));
}

TEST_CASE("a fit keeps corners, and keeps the floor level before an arch") {
    const std::vector<Vec3> corner{{0, 0, 0}, {3, 0, 0}, {3, 0, 3}};
    CHECK(Curve::fit(corner).length() == Approx(6));

    const std::vector<Vec3> arch{{0, 0, 0}, {2, 0, 0}, {2.4, 0.4, 0}, {2.8, 0.5, 0}, {3.4, 0, 0}};
    for (const Vec3& point : Curve::fit(arch).samples(0.02)) CHECK(point.y() >= 0);
}

TEST_CASE("shares are shares of length, however the points are spaced") {
    const Curve curve({{0, 0, 0}, {0.1, 0, 0}, {0.1, 0, 0}, {4, 0, 0}});
    CHECK(curve.at(0.5).x() == Approx(2));
    CHECK(curve.nearest({3, 1, 0}).share == Approx(0.75));
    CHECK(curve.slice(0.25, 0.75).length() == Approx(2));
}

TEST_CASE("a search that is limited finds the same place, or none that is within the limit") {
    const Curve curve(circle(500));
    for (int i = 0; i < 200; ++i) {
        const Vec3 point = 0.013 * i * ahead(0.7 * i) + Vec3(0, 0.1, 0);
        const Curve::Nearest whole = curve.nearest(point);
        const Curve::Nearest limited = curve.nearest(point, 0.4);
        CHECK((whole.distance <= 0.4 ? limited.share == whole.share : limited.distance > 0.4));
    }
}

TEST_CASE("a curve of one repeated point answers every query") {
    const Curve dot = Curve::fit(std::vector<Vec3>(5, Vec3(1, 2, 3)));
    CHECK(dot.length() == 0);
    CHECK(dot.at(0.5) == Vec3(1, 2, 3));
    CHECK(dot.direction(0.5) == Vec3::Zero());
    CHECK(dot.smoothed(0.1).slice(0.2, 0.8).samples(0.1).back() == Vec3(1, 2, 3));
}

TEST_CASE("smoothing removes a wiggle and keeps the ends") {
    std::vector<Vec3> points;
    for (int i = 0; i <= 200; ++i) points.emplace_back(i * 0.02, 0, 0.05 * std::sin(i * pi / 5));
    const Curve smooth = Curve(points).smoothed(0.2);
    CHECK((smooth.front() - points.front()).norm() < 1e-9);
    CHECK((smooth.back() - points.back()).norm() < 1e-9);
    CHECK(smooth.length() == Approx(4).margin(0.01));
}
