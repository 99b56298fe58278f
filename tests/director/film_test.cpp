#include "director/timing/anchors.h"
#include "scene/entries.h"
#include "tests/support/sets.h"

using namespace cueline;
using namespace cueline::test;

namespace {

/// Ada walks 6 m. One camera is beside her start, and another beside her end.
scene::Scene walk_on_camera() {
    scene::Scene scene = sketch({forward(0, 6)});
    scene.cameras = {{.id = "one", .at = {4, 1.5, 0}, .look_at = "ada"},
                     {.id = "two", .at = {4, 1.5, 6}, .look_at = Vec3(0, 1, 6)}};
    scene.shots = {{.id = "first", .camera = "one"},
                   {.id = "second", .camera = "two", .start = scene::Anchor{"s1", 0.5}}};
    return scene;
}

}  // namespace

TEST_CASE("a cut is where its anchor is passed, however the path is timed, and changes no motion") {
    scene::Scene scene = walk_on_camera();
    scene.strokes[0].delay = GENERATE(0, 2);
    scene.strokes[0].speed = GENERATE(0.6, 1.3);
    const Played played = cleanly(scene);
    const std::vector<director::Cut>& cuts = played.film.cuts;
    REQUIRE(cuts.size() == 2);
    CHECK(played.step("s1").start == Approx(scene.strokes[0].delay));
    CHECK(played.at(joint::hips, cuts[1].start).z() == Approx(3).margin(0.02));
    CHECK(cuts[0].end == cuts[1].start);
    CHECK(cuts[1].end == played.take.duration());
    scene.shots.clear();
    CHECK(same_take(played.take, Played(scene).take));
}

TEST_CASE("any time can be told by the action, and comes back the same") {
    const scene::Scene scene = example("film");
    const Played played = cleanly(scene);
    for (int i = 1; i < 60; ++i) {
        const double time = played.take.duration() * i / 57;
        const director::Hold hold = hold_on_the_action(scene, played, time);
        CHECK(hold.moment.index() == 1);
        CHECK(*time_of(scene, played, hold.moment) + hold.delay == Approx(time).margin(1e-3));
    }
}

TEST_CASE("a camera keeps its actor in frame") {
    scene::Scene scene = walk_on_camera();
    scene.cameras[0].lens = 70;
    const Played played(scene);
    CHECK(most(played.throughout([&](double time) {
              const director::Viewpoint view = viewpoint(played, 0, time);
              const Vec3 seen = view.rotation().conjugate() * (face_of(played, 0, time) - view.eye);
              return std::max(std::abs(seen.x()), std::abs(seen.y()) * 16 / 9) / (-seen.z() * view.spread);
          })) < 0.6);
}

TEST_CASE("a curve from a camera moves it through its shot, and a line to an actor follows them") {
    scene::Scene scene = walk_on_camera();
    scene.strokes.push_back({.id = "move", .points = line({4.1, 1.5, 6}, {2.1, 2.5, 8})});
    const Played moved = cleanly(scene);
    const director::Cut& cut = moved.film.cuts[1];
    CHECK(moved.tree.readings[1].label == "dolly");
    CHECK(viewpoint(moved, 1, cut.start).eye.isApprox(Vec3(4, 1.5, 6)));
    CHECK(viewpoint(moved, 1, (cut.start + cut.end) / 2).eye.isApprox(Vec3(3, 2, 7), 1e-3));
    CHECK(viewpoint(moved, 1, cut.end).eye.isApprox(Vec3(2, 2.5, 8), 1e-3));

    scene.strokes[1].points = line({4, 1.5, 6}, {0, 1.3, 0.1});
    const Played following = cleanly(scene);
    CHECK(following.tree.readings[1].label == "track");
    CHECK(viewpoint(following, 1, 0).target.z() == Approx(0).margin(0.2));
}

TEST_CASE("directions and cues can wait for a shot; shots that wait for each other are left out") {
    scene::Scene scene = with_bob(walk_on_camera(), {-3, 0, 0});
    scene.shots.push_back({.id = "third", .camera = "one", .start = 9.0});
    scene.strokes.push_back({.id = "s2", .points = moved(forward(0, 2), {-3, 0, 0})});
    SECTION("an anchored shot") {
        add_cue(scene, {"second", 0}, {"s2", 0});
        const Played played = cleanly(scene);
        CHECK(played.step("s2").start == Approx(played.film.cuts[1].start).margin(0.1));
        CHECK(played.take.duration() == Approx(10));
    }
    SECTION("a shot at a set time") {
        add_cue(scene, {"second", 1}, {"s2", 0});
        scene.directions.push_back({.id = "d1", .text = "Ada, nod", .at = scene::Anchor{"third", 0}});
        const Played played = cleanly(scene);
        CHECK(played.step("s2").start == Approx(9));
        CHECK(played.step("d1").start == Approx(9));
    }
    SECTION("a circle") {
        scene.shots[1].start = scene::Anchor{"third", 0};
        scene.shots[2].start = scene::Anchor{"second", 0};
        const Played played(scene);
        CHECK(played.film.cuts.size() == 1);
        CHECK(played.diagnostics.size() == 2);
    }
}

TEST_CASE("only the wall between the lens and its subject is taken out") {
    scene::Scene scene = two_rooms({});
    scene.cameras = {{.id = "outside", .at = {6, 1.5, 0}, .look_at = "ada"}};
    const Played played(scene);
    const std::vector<bool>& struck = played.film.cuts.at(0).struck;
    REQUIRE(std::ranges::count(struck, true) > 0);
    for (std::size_t i = 0; i < struck.size(); ++i)
        CHECK(struck[i] == (std::abs(played.stage.set.walls[i].base.at.x() - 3) < 1e-6));
    scene.cameras[0].at.x() = 2;
    CHECK(std::ranges::count(Played(scene).film.cuts.at(0).struck, true) == 0);
}
