// Doors, seats, stairs and the floor, as a whole body uses them.
#include "tests/support/busy_scenes.h"
#include "tests/support/clearance.h"
#include "tests/support/files.h"
#include "tests/support/sets.h"

using namespace cueline;
using namespace cueline::test;

namespace {

Played without_a_scrape(const scene::Scene& scene) {
    Played played(scene);
    for (const scene::Diagnostic& each : played.diagnostics) FAIL_CHECK(each.message);
    const Finding deepest = deepest_joint(played);
    const Finding leap = greatest_leap(played);
    CAPTURE(deepest.what, leap.what);
    CHECK(deepest.metres <= 0.03);
    CHECK(leap.metres < 0.1);
    return played;
}

scene::Scene ada_told(scene::Scene scene, const std::string& text) {
    add_direction(scene, "ada", text);
    return scene;
}

/// The farthest that the nearer wrist is from the nearer handle, while the door moves.
double gap_at_the_handles(const Played& played) {
    const scene::StagedProp& door = played.stage.set.props[0];
    return most(played.throughout([&](double t) {
        const scene::PropPose pose = played.take.prop(0, t);
        double gap = pose.swings[0] > 0 && pose.swings[0] < 1 ? HUGE_VAL : 0;
        for (const double side : {1, -1}) {
            const Vec3 grip = door.to_world(
                pose, door.kind->grip.on(door.size).cwiseProduct(Vec3(1, 1, side)), door.kind->hinge());
            for (const int hand : {joint::left_hand, joint::right_hand})
                gap = std::min(gap, (played.at(hand, t) - grip).norm());
        }
        return gap;
    }));
}

scene::Scene at_dinner() {
    scene::Scene scene = sketch({});
    add_prop(scene, "table", {0, 0, 3});
    add_prop(scene, "chair", {0, 0, 2.32});
    return scene;
}

}  // namespace

TEST_CASE("a child's thighs lie on the seat, and the feet hang") {
    scene::Scene scene = sketch({});
    scene.actors[0].body.kind = "girl";
    add_prop(scene, "chair", {0, 0, -1});
    scene.directions = {{.id = "d1", .text = "Ada, sit on the chair"}};
    const Played played(scene);
    CHECK(played.last(joint::left_leg).y() > 0.45);
    CHECK(played.last(joint::left_toe).y() > 0.08);
}

TEST_CASE("a door is opened from either side and shut behind one, with the hand on the handle throughout") {
    scene::Scene scene = ada_told(two_rooms({forward(0, 5)}), "shut the door behind you");
    scene.props[0].facing = GENERATE(0, 180);
    scene.actors[0].height = GENERATE(1.4, 1.75, 1.95);
    const Played played = without_a_scrape(scene);
    CHECK(deeds(played) == Words{"open", "close"});
    CHECK(gap_at_the_handles(played) < 0.03);
    CHECK(prop_at(played, "door").swings[0] == 0);
    CHECK(played.last(joint::hips).z() > 2.2);
}

TEST_CASE("a door that is pushed is passed in stride") {
    const Played played = without_a_scrape(two_rooms({forward(0, 6)}));
    CHECK(least(played.over(1, played.take.duration() - 1, [&](double t) {
              return (played.at(joint::hips, t + 0.1) - played.at(joint::hips, t - 0.1)).norm() / 0.2;
          })) > 0.4);
}

TEST_CASE("a door is slammed from the side that one is on") {
    scene::Scene scene = ada_told(two_rooms({}), "slam the door");
    scene.props[0].facing = GENERATE(0, 180);
    scene.props[0].state["open"] = true;
    const Played played = without_a_scrape(scene);
    CHECK_FALSE(prop_at(played, "door").is("open"));
    CHECK(played.last(joint::hips).z() < 1.8);
}

TEST_CASE("one who is taller than a door ducks under it") {
    scene::Scene scene = two_rooms({forward(0, 5)});
    scene.props[0].state["open"] = true;
    scene.actors[0].height = 2.25;
    const Played played = without_a_scrape(scene);
    CHECK(most(played.track(joint::head_end, 1)) > 2.15);
}

TEST_CASE("a chair at a table is drawn out and in, and pushed in again on leaving") {
    const Vec3 chair = at_dinner().props[1].at;
    const Played seated = without_a_scrape(ada_told(at_dinner(), "sit on the chair"));
    CHECK(least(seated.throughout([&](double t) { return prop_at(seated, "chair", t).mark.at.z(); })) <
          chair.z() - 0.4);
    CHECK((prop_at(seated, "chair").mark.at - chair).norm() < 1e-6);
    CHECK((seated.last(joint::hips) - chair - Vec3(0, 0.56, 0)).norm() < 0.1);

    const Played gone = without_a_scrape(ada_told(at_dinner(), "sit on the chair, then walk 2 metres back"));
    CHECK(deeds(gone) == Words{"sit", "stand", "push", "walk_backward"});
    CHECK((prop_at(gone, "chair").mark.at - chair).norm() < 1e-6);
}

TEST_CASE("a chair that cannot be drawn out is entered from its side") {
    scene::Scene scene = ada_told(at_dinner(), "sit on the chair");
    add_prop(scene, "block", {0, 0, 1.85}).size = Vec3(1, 0.8, 0.3);
    const Played played = without_a_scrape(scene);
    CHECK(played.take.is_still(1));
    CHECK(scene::level(played.last(joint::hips) - scene.props[1].at).norm() < 0.1);
    CHECK(played.yaw(joint::hips, played.take.duration()) == Approx(0).margin(0.05));
}

TEST_CASE("a bed is sat and lain on from any side, and left by the same") {
    scene::Scene scene = sketch({});
    add_prop(scene, "bed", {0, 0, 3}, GENERATE(90, -90, 180));
    const Played lying = without_a_scrape(ada_told(scene, "sit on the bed and then lie down"));
    CHECK(lying.at(joint::hips, lying.step("d1").end).z() < 2.8);
    const Vec3 pillow = prop_at(lying, "bed").mark.to_world({0, 0.65, -0.65});
    CHECK((lying.last(joint::head) - pillow).norm() < 0.2);

    const Played up = without_a_scrape(ada_told(scene, "lie on the bed and then stand up"));
    CHECK(up.last(joint::hips).z() < 2.3);
}

TEST_CASE("one who lies down finds room for the whole body") {
    scene::Scene scene = sketch({});
    SECTION("by a wall") {
        scene.rooms = {room("hall", -3, -0.5, 3, 4)};
        add_direction(scene, "ada", "lie down");
    }
    SECTION("on a crate") {
        add_prop(scene, "crate", {0, 0, 1.5});
        add_direction(scene, "ada", "climb on the crate and then lie down");
    }
    CHECK(without_a_scrape(scene).last(joint::hips).y() == Approx(0.11).margin(0.02));
}

TEST_CASE("a crawl goes under what a walk goes round, and ends before the head meets a wall") {
    scene::Scene scene = sketch({forward(0, 5.6)});
    scene.rooms = {room("hall", -4, -1, 4, 6)};
    add_prop(scene, "block", {0, 1, 2.8}).size = Vec3(3, 1, 0.4);
    scene.strokes[0].as = GENERATE("crawl", "walk");
    const Played played = without_a_scrape(scene);
    const double aside =
        most(played.throughout([&](double t) { return std::abs(played.at(joint::hips, t).x()); }));
    CHECK((aside < 0.2) == (scene.strokes[0].as == "crawl"));
    CHECK(played.last(joint::hips).z() == Approx(5.6).margin(0.1));
}

TEST_CASE("a hand that is drawn into a wall stops at it") {
    scene::Scene scene = sketch({line(right_hand, {-0.2, 1.35, 0.6})});
    scene.rooms = {room("hall", -3, -3, 3, 0.5)};
    const Played played = without_a_scrape(scene);
    CHECK(most(played.track(joint::right_hand_end, 2)) == Approx(0.45).margin(0.03));
}

TEST_CASE("on stairs, up and down, each foot is borne by a tread") {
    const Points up{{0, 0, 0}, {0, 0, 1.1}, {0, 1.08, 2.9}, {0, 1.08, 4.5}};
    scene::Scene scene = sketch({up, {up.rbegin(), up.rend()}});
    scene.rooms = {room("landing", -2, 2.9, 2, 6)};
    scene.rooms[0].walls = false;
    scene.rooms[0].elevation = 1.08;
    scene.actors[0].height = GENERATE(1.4, 1.75, 2.0);
    add_prop(scene, "stairs", {0, 0, 2}, 180);
    const Played played = without_a_scrape(scene);
    std::set<long> treads;
    for (const int toe : {joint::left_toe, joint::right_toe}) {
        CHECK(most(played.throughout([&](double t) {
                  const Vec3 place = played.at(toe, t);
                  if ((played.at(toe, t + 0.1) - place).norm() > 0.002) return 0.0;
                  treads.insert(std::lround(played.stage.set.floor_at(place) / 0.18));
                  return place.y() - played.stage.set.floor_at(place);
              })) < 0.04);
    }
    CHECK(treads.size() == 7);
}

TEST_CASE("stairs lead to a raised room, over a gap and through a door in a wall that the rooms share") {
    const auto [height, gap] = GENERATE(std::pair(1.4, 0.05), std::pair(1.0, 0.2), std::pair(2.8, 0.0));
    scene::Scene scene = ada_told(sketch({}), "lie on the bed");
    scene.rooms = {room("hall", -2, -1, 2, 6), room("bedroom", -2, 6, 2, 10)};
    scene.rooms[1].elevation = height;
    add_prop(scene, "door", {0, height, 6}, 180);
    add_prop(scene, "stairs", {0, 0, 6 - gap - 0.8 * height}, 180).size = Vec3(1.2, height, 1.6 * height);
    add_prop(scene, "bed", {-1.4, height, 8.85}, 180);
    const Played played = without_a_scrape(scene);
    CHECK(deeds(played) == Words{"open", "lie"});
    CHECK(played.last(joint::hips).y() == Approx(height + 0.6).margin(0.1));
}

TEST_CASE("a bed is not got into through a wall, or from the storey below") {
    scene::Scene scene = ada_told(sketch({}), "lie on the bed");
    scene.rooms = {room("bedroom", 1, -2, 5, 2)};
    scene.rooms[0].elevation = GENERATE(0, 2.8);
    scene.rooms[0].walls = scene.rooms[0].elevation == 0;
    add_prop(scene, "bed", {1.56, scene.rooms[0].elevation, 0});
    const Played played(scene);
    REQUIRE(played.diagnostics.size() == 1);
    CHECK(contains(played.diagnostics[0].message, "cannot reach the bed"));
}

TEST_CASE("a door that has just missed its wall is named") {
    scene::Scene scene = two_rooms({});
    scene.props[0].at.z() -= 0.6;
    const Played played(scene);
    REQUIRE(played.diagnostics.size() == 1);
    CHECK(contains(played.diagnostics[0].message, "cuts no opening"));
}

TEST_CASE("three sit at a table side by side, and get up at one moment") {
    scene::Scene scene = with_bob(sketch({}), {1.5, 0, 0});
    scene.actors.push_back({.id = "cy", .at = {-1.5, 0, 0}});
    add_prop(scene, "table", {0, 0, 3}).size = Vec3(2.2, 0.75, 1);
    for (const double x : {-0.7, 0.0, 0.7}) add_prop(scene, "chair", {x, 0, 2.3});
    for (const char* id : {"ada", "bob", "cy"}) add_direction(scene, id, "sit down at the table");
    for (const char* id : {"ada", "bob", "cy"}) {
        add_direction(scene, id, "leave");
        scene.directions.back().at = 40.0;
    }
    const Played played(scene);
    for (const scene::Diagnostic& each : played.diagnostics) FAIL_CHECK(each.message);
    CHECK(nearest_hips(played).metres >= 0.35);
    for (const std::size_t actor : {0, 1, 2})
        CHECK(played.at(joint::hips, 39, actor).z() == Approx(2.3).margin(0.1));
    // The first to get up goes at once, and does not stand about until a neighbour has left.
    CHECK(played.step("d4").start < 50);
}
