#include <map>

#include "motionlib/body/mannequin.h"
#include "motionlib/body/rig.h"
#include "motionlib/playback/clock.h"
#include "motionlib/pose/posture_file.h"
#include "motionlib/pose/postures.h"
#include "tests/support/test.h"

using namespace cueline;
using namespace cueline::motionlib;

namespace {

const Body body = make_body(1.75);

std::vector<ik::Frame> frames_of(const Controls& controls) {
    ik::Pose pose;
    solve_pose(body, controls, pose);
    return ik::forward_kinematics(body.skeleton, pose);
}

}  // namespace

TEST_CASE("a clock leaves out holds at its ends, and keeps a natural stretch natural") {
    const Clock clock({{1, 0}, {3, 0}, {5, 1}, {6, 2}, {6.5, 3}, {9, 3}});
    CHECK(clock.start() == 3);
    CHECK(clock.end() == 6.5);
    CHECK(clock(5.25) == Approx(1.25));
    for (double time = 0; time < 10; time += 0.01) REQUIRE(clock(time + 0.01) >= clock(time));
}

TEST_CASE("a foot rolls about its toes without moving them") {
    Controls controls = resting(body, built_in_posture("crouch"));
    const auto before = frames_of(controls);
    controls.legs[left].turn.x() = scene::radians(70);
    const auto after = frames_of(controls);
    for (const int toe : {joint::left_toe, joint::left_toe_end})
        CHECK((after[toe].position - before[toe].position).norm() < 1e-6);
    CHECK(after[joint::left_foot].position.y() > before[joint::left_foot].position.y() + 0.03);
}

TEST_CASE("an arm circles through its range, on target and without the elbow flipping") {
    for (const Side side : both_sides) {
        Controls controls = placed(resting(body), {{3, 0, 1}, 2});
        const ik::Frame chest = chest_frame(body, controls);
        std::optional<Vec3> elbow;
        for (int degrees = 0; degrees <= 720; ++degrees) {
            const double angle = scene::radians(degrees);
            const Vec3 way(0.35 + 0.8 * std::cos(angle), std::sin(angle), 0.6 - 0.4 * degrees / 720);
            const Vec3 target = chest * sided(side, Vec3(0.18, 0.13, 0) + 0.42 * way.normalized());
            controls.arms[side] = arm_to(body, controls, side, target);
            const auto frames = frames_of(controls);
            REQUIRE((frames[on_side(side, joint::left_hand)].position - target).norm() < 1e-6);
            const Vec3 now = frames[on_side(side, joint::left_forearm)].position;
            REQUIRE((now - elbow.value_or(now)).norm() < 0.015);
            elbow = now;
        }
    }
}

TEST_CASE("the mannequin is closed, faces outward, stands on the floor and is as tall as its actor") {
    const scene::Meshes meshes = make_mannequin(make_body(1.2));
    std::size_t triangles = 0;
    double volume = 0;
    for (const scene::Mesh& mesh : meshes) {
        triangles += mesh.triangles.size();
        std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
        for (const auto& [a, b, c] : mesh.triangles) {
            for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)})
                edges[std::minmax(from, to)] += from < to ? 1 : -1;
            volume += mesh.positions[a].dot(mesh.positions[b].cross(mesh.positions[c])) / 6;
        }
        CHECK(std::ranges::all_of(edges, [](const auto& edge) { return edge.second == 0; }));
    }
    CHECK(triangles > 2000);
    CHECK(triangles < 9000);
    CHECK(volume / std::pow(1.2 / 1.75, 3) == Approx(0.07).margin(0.015));  // a person is about 70 litres
    CHECK(bounds_of(meshes).min().y() == Approx(0).margin(0.004));
    CHECK(bounds_of(meshes).max().y() == Approx(1.2).margin(0.004));
}
