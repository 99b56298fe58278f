// Finding the way, and giving way.
#include "scene/files.h"
#include "tests/support/busy_scenes.h"
#include "tests/support/clearance.h"
#include "tests/support/files.h"
#include "tests/support/rigs.h"
#include "tests/support/sets.h"

using namespace cueline;
using namespace cueline::test;

namespace {

void check_apart(const Played& played) {
    const Finding nearest = nearest_hips(played);
    CAPTURE(nearest.what);
    CHECK(nearest.metres >= 0.35);
    for (const scene::Diagnostic& each : played.diagnostics) FAIL_CHECK(each.message);
}

/// Ada's room and the next, with two open doors between them. Bob is not yet anywhere.
scene::Scene with_two_doors(const std::vector<Points>& strokes) {
    scene::Scene scene = two_rooms(strokes);
    add_prop(scene, "door", {2.2, 0, 2}, 180);
    for (scene::Prop& door : scene.props) door.state["open"] = true;
    return scene;
}

/// Where across the wall between the two rooms the actor goes through it.
double crossing_of(const Played& played, std::size_t actor) {
    const std::vector<double> places = played.throughout([&](double t) {
        const Vec3 place = played.at(joint::hips, t, actor);
        return std::abs(place.z() - 2) < 0.05 ? place.x() : -HUGE_VAL;
    });
    return most(places);
}

}  // namespace

TEST_CASE("an errand across a house opens the doors on its way, and no others") {
    const Played played(errand_across(5, 3));
    CHECK(played.diagnostics.empty());
    CHECK(deeds(played) == Words{"open", "open", "open", "open", "open", "open", "grasp"});
}

TEST_CASE("a locked door is gone round, and unlocked only if it has to be") {
    scene::Scene scene = errand_across(2, 2);
    std::vector<scene::Prop*> doors;
    for (scene::Prop& prop : scene.props) {
        if (prop.kind == "door") doors.push_back(&prop);
    }
    doors[0]->state["locked"] = true;
    CHECK(deeds(Played(scene)) == Words{"open", "open", "grasp"});

    doors[1]->state["locked"] = true;
    const std::string id = doors[1]->id;
    add_prop(scene, "key", {1.5, 0.75, 0.8}).state["opens"] = id;
    scene.props.back().name = "latchkey";
    scene.directions[0].text = "go to room1_1";
    CHECK(deeds(Played(scene)) == Words{"grasp", "unlock", "open", "open"});
}

TEST_CASE("the door that is shut behind one is the last that was passed") {
    scene::Scene scene = errand_across(3, 1);
    scene.directions[0].text = "go to room1_0 and shut the door behind you";
    const Played played(scene);
    REQUIRE(deeds(played) == Words{"open", "close"});
    for (std::size_t prop = 0; prop < scene.props.size(); ++prop)
        CHECK(played.take.prop(prop, played.take.duration()).swings[0] == 0);
}

TEST_CASE("a room is left by a door that opens, though a locked one is nearer") {
    scene::Scene scene = with_two_doors({});
    scene.props[0].state = {{"locked", true}};
    add_prop(scene, "key", {0.4, 0, 0}).state["opens"] = std::string("door");
    add_direction(scene, "ada", "leave " + scene.rooms[0].id);
    const Played played(scene);
    CHECK(deeds(played).empty());
    CHECK(played.last(joint::hips).z() > 2);
}

TEST_CASE("a delay holds back a path for which somebody has to step aside") {
    scene::Scene scene = with_bob(two_rooms({forward(0, 6)}), {0, 0, 2}, 180);
    scene.props[0].state["open"] = true;
    scene.strokes[0].delay = 3;
    CHECK(Played(scene).step("s1").start == Approx(3));
}

TEST_CASE("a crowd stays where it is if its leader cannot get through") {
    scene::Scene scene = two_rooms({forward(-1, 6)});
    scene.actors.clear();
    scene.props[0].state["locked"] = true;
    scene.crowds = {{.id = "mob", .outline = {{-2, -1.8}, {2, -1.8}, {2, 0}, {-2, 0}}, .count = 8}};
    const Played played(scene);
    REQUIRE(played.diagnostics.size() == 1);
    CHECK(contains(played.diagnostics[0].message, "locked"));
    CHECK(nearest_hips(played).metres >= 0.35);
}

TEST_CASE("people cross a square without meeting, and without standing still") {
    const Played played(square_crossing(40, 16));
    check_apart(played);
    const std::vector<double> waits = waits_of(played);
    CHECK(waits[waits.size() / 2] < 0.5);
    CHECK(std::ranges::count_if(played.steps, [](const director::Step& step) {
              return step.ways[0].length() > (step.ways[0].back() - step.ways[0].front()).norm() + 0.02;
          }) > 5);
}

TEST_CASE("people queue at a door, close behind each other") {
    const Played played(leaving_a_hall(25));
    check_apart(played);
    CHECK(waits_of(played).back() > 3);
    CHECK(played.take.duration() < 25 + 25);
    CHECK(deepest_joint(played).metres <= 0.03);
}

TEST_CASE("a cue on the ends of two paths holds, though they cross") {
    scene::Scene scene = with_bob(sketch({forward(0, 8), line({-4, 0, 4}, {4, 0, 4})}), {-4, 0, 4}, 90);
    add_cue(scene, {"s1", 1}, {"s2", 1});
    const Played played(scene);
    check_apart(played);
    CHECK(played.step("s1").end == Approx(played.step("s2").end).margin(1e-3));
    for (const std::size_t actor : {0, 1}) {
        const Vec3& end = scene.strokes[actor].points.back();
        CHECK(scene::level(played.at(joint::hips, played.step("s1").end - 1.5, actor) - end).norm() > 0.5);
    }
}

TEST_CASE("one who stands in a doorway causes another route, or else steps aside") {
    scene::Scene scene = with_bob(with_two_doors({forward(0, 6)}), {0, 0, 2}, 180);
    const Played round(scene);
    check_apart(round);
    CHECK(crossing_of(round, 0) == Approx(2.2).margin(0.25));
    CHECK(round.actions() == Words{"walk"});

    scene.props.pop_back();
    const Played through(scene);
    check_apart(through);
    CHECK(through.step("planner").because == "ada needs to get by");
}

TEST_CASE("one who is stopped in the way of a walk that is under way is gone round") {
    scene::Scene scene = with_bob(sketch({forward(0, 16), line({-3, 0, 9}, {6, 0, 9})}), {-3, 0, 9}, 90);
    const double unhindered = Played(scene).step("s1").end;
    add_direction(scene, "bob", "stop");
    scene.directions[0].at = 2.5;
    const Played played(scene);
    REQUIRE(std::abs(played.last(joint::hips, 1).x()) < 0.35);
    check_apart(played);
    CHECK(played.step("s1").end == Approx(unhindered));
}

TEST_CASE("one who has not entered is in nobody's way, and nobody enters inside another") {
    scene::Scene scene = with_bob(sketch({forward(0, 5)}), {0, 0, 5});
    scene.actors[1].enters = 8.0;
    scene.duration = 10;
    const Played played(scene);
    CHECK(played.last(joint::hips).z() == Approx(5).margin(0.05));
    check_apart(played);
}

TEST_CASE("what cannot be cleared is named") {
    scene::Scene scene = with_bob(two_rooms({forward(0, 6)}), {0, 0, 2.5});
    scene.props[0].state["open"] = true;
    add_direction(scene, "bob", "sit down");
    scene.directions[0].at = 0.0;
    scene.strokes[0].delay = 6;
    const Played played(scene);
    REQUIRE(nearest_hips(played).metres < 0.35);
    REQUIRE(played.diagnostics.size() == 1);
    CHECK(played.diagnostics[0].code == scene::Code::actors_collide);
}

TEST_CASE("a path that turns back in a shut doorway is kept off the door") {
    scene::Scene scene = sketch({{{0, 0, 0}, {0, 0, 3.15}, {1, 0, 0.5}}});
    scene.rooms = {room("hall", -3, -1, 3, 3)};
    add_prop(scene, "door", {0, 0, 3}, 180);
    CHECK(deepest_trunk(Played(scene)).metres <= 0.02);
}

TEST_CASE("in 200 random households nobody meets, goes into anything or leaps, unless that is named",
          "[slow][households]") {
    const auto is_a_collision = [](const scene::Diagnostic& each) {
        return each.code == scene::Code::actors_collide || each.code == scene::Code::collides;
    };
    director::Assets broad_rigs([](const std::filesystem::path& /*file*/) {
        return make_rig({.space = motionlib::Transform(Eigen::Scaling(1.12, 1.0, 1.12)), .arm_drop = 0.7});
    });
    const TemporaryFolder folder;
    const std::filesystem::path rig = folder.path / "rig.glb";
    scene::write_file(rig, "the reader above stands in for it");
    int named = 0;
    int imported = 0;
    for (unsigned seed = 1; seed <= 200; ++seed) {
        const director::Performance played =
            director::perform(RandomHousehold(seed, rig.string()).scene(), broad_rigs);
        for (const scene::ActorId actor : played.stage.actor_ids())
            imported += played.take.body(actor).skin ? 1 : 0;
        if (std::ranges::any_of(played.diagnostics, is_a_collision)) {
            ++named;
            continue;
        }
        const Finding nearest = nearest_hips(played);
        const Finding deepest = deepest_joint(played);
        const Finding leap = greatest_leap(played);
        CAPTURE(seed, nearest.what, deepest.what, leap.what);
        CHECK(nearest.metres >= 0.35);
        CHECK(deepest.metres <= 0.03);
        CHECK(leap.metres < 0.1);
    }
    WARN(named << " of 200 have something that cannot be cleared");
    CHECK(named <= 6);
    CHECK(imported > 150);
}
