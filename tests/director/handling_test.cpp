// Containers, loads for two hands, kicks, and what is done with somebody else or at a run.
#include "scene/files.h"
#include "tests/support/acts.h"
#include "tests/support/clearance.h"
#include "tests/support/files.h"

using namespace cueline;
using namespace cueline::test;

TEST_CASE("what is in a trunk is got by opening it, and what is put in a drawer goes in with it") {
    scene::Scene scene =
        told("Ada, take the key out of the trunk, put it in the drawer, and close the drawer", sketch({}));
    add_prop(scene, "key", {0, 0.2, 2});
    add_prop(scene, "trunk", {0, 0, 2}, 180);
    add_prop(scene, "dresser", {2, 0, 2}, 180);
    const Played played(scene);
    REQUIRE(played.diagnostics.empty());
    REQUIRE(played.actions() == Words{"walk", "open", "grasp", "walk", "open", "release", "close"});
    const Vec3 left = place_of_prop(played, played.steps[5].end);
    CHECK(left.z() < 1.77);
    CHECK((place_of_prop(played, played.take.duration()) - left).isApprox(Vec3(0, 0, 0.7 * 0.46), 0.01));
    CHECK(played.take.prop(2, played.take.duration()).swings.isZero());
}

TEST_CASE("a part of a user's model slides, by the name of its mesh") {
    const TemporaryFolder folder;
    const auto model_with = [&](const std::string& name) {
        scene::write_file(folder.path / "desk.obj", "o frame\nv -1 0 -1\nv 1 0 -1\nv 0 2 1\nf 1 2 3\no " +
                                                        name + "\nv -1 1 1\nv 1 1 1\nv 0 2 1\nf 4 5 6\n");
        scene::Scene scene = told("Ada, open the drawer", sketch({}));
        scene.folder = folder.path;
        scene::Prop& prop = add_prop(scene, "dresser", {0, 0, 2}, 180);
        prop.model = "desk.obj";
        prop.size = Vec3(0.8, 0.9, 0.5);
        return Played(scene);
    };
    const Played played = model_with("Top_Drawer");
    REQUIRE(played.diagnostics.empty());
    const scene::StagedProp& desk = played.stage.set.props[0];
    REQUIRE(desk.model->parts.size() == 1);
    CHECK(desk.model->fixed.size() == 1);
    CHECK(desk.to_world(played.take.prop(0, played.take.duration()), Vec3::Zero(),
                        desk.model->parts.begin()->first)
              .z() == Approx(1.65));
    CHECK_THAT(model_with("Front").diagnostics.at(0).message,
               Catch::Contains("no mesh of its model has drawer"));
}

TEST_CASE("a scene's own kind is not shadowed by a newer built-in one of its name") {
    const TemporaryFolder folder;
    scene::write_file(folder.path / "car.object", R"({"size": [0.1, 0.05, 0.2], "pieces": []})");
    scene::Scene scene = sketch({});
    scene.folder = folder.path;
    add_prop(scene, "car", {1, 0, 1});
    CHECK(Played(scene).stage.set.props[0].size.z() == Approx(0.2));
}

TEST_CASE("a parcel is carried between both hands, which are then full") {
    scene::Scene scene = told("Ada, pick up the parcel, walk left 3 metres, and wave", sketch({}));
    add_prop(scene, "parcel", {0, 0, 1});
    const Played played(scene);
    CHECK_THAT(played.diagnostics.at(0).message, Catch::Contains("My hands are full"));
    const director::Step& walk = played.steps.back();
    for (const int hand : {joint::left_hand, joint::right_hand}) {
        const auto from_its_side = [&](double t) {
            const Vec3 local = played.take.prop(0, t).mark.to_local(played.at(hand, t));
            return (Vec3(std::abs(local.x()), local.y(), 0) - Vec3(0.206, 0.14, 0)).norm();
        };
        CHECK(most(played.over(walk.start, walk.end, from_its_side)) < 0.02);
    }
}

TEST_CASE("a kicked ball leaves from the foot, flies, and comes to rest short of whom it is for") {
    scene::Scene scene = told("Ada, kick the ball to Bob", with_bob(sketch({}), {0, 0, 7}, 180));
    add_prop(scene, "ball", {1, 0, 1});
    const Played played(scene);
    REQUIRE(played.diagnostics.empty());
    const double contact = moment_of(played.steps.back(), "contact");
    CHECK(place_of_prop(played, contact - 0.01).isApprox(Vec3(1, 0, 1)));
    CHECK((played.at(joint::right_toe + 1, contact) - Vec3(1, 0.08, 1)).norm() < 0.08 + 0.03);
    CHECK(most(played.throughout([&](double t) { return place_of_prop(played, t).y(); })) > 0.4);
    CHECK((place_of_prop(played, played.take.duration()) - Vec3(0, 0, 7)).norm() == Approx(0.6).margin(0.1));
}

TEST_CASE("strokes kick a ball or a person, take what another holds, and throw") {
    const auto label_of = [](const scene::Scene& scene) { return Played(scene).tree.readings[0].label; };
    scene::Scene ball = sketch({line({-0.1, 0.05, 0.05}, {0, 0.1, 0.6})});
    add_prop(ball, "ball", {0, 0, 0.65});
    CHECK(place_of_prop(Played(ball), 60).z() > 5);
    CHECK(Played(with_bob(sketch({line({-0.1, 0.05, 0.05}, {0, 0.7, 0.9})}), {0, 0, 1}, 180)).actions() ==
          Words{"kick", "recoil"});

    scene::Scene bag = with_bob(sketch({line(right_hand, {0.2, 0.9, 0.62})}), {0, 0, 1}, 180);
    add_prop(bag, "bag", {9, 0, 9});
    bag.actors[1].starts.holding = {"bag"};
    CHECK(label_of(bag) == "take");
    CHECK(Played(bag).take.prop(0, 60).parent == director::ActorId(0));
    CHECK(label_of(holding("ball", sketch({moved(arch(0, 5, 1.2), right_hand)}))) == "throw");
}

TEST_CASE("a snatch and a throw are done without breaking stride, and a run goes on out of a roll") {
    scene::Scene snatching = told("Ada, snatch the bag from Bob", with_bob(sketch({}), {0, 0, 7}, 180));
    add_prop(snatching, "bag", {9, 0, 9});
    snatching.actors[1].starts.holding = {"bag"};
    const Played snatch(snatching);
    REQUIRE(snatch.diagnostics.empty());
    const double contact = moment_of(snatch.step("d1"), "contact");
    CHECK(speed_at(snatch, contact) > 2.5);
    CHECK(snatch.take.prop(0, contact - 0.02).parent == director::ActorId(1));
    CHECK(snatch.take.prop(0, contact + 0.02).parent == director::ActorId(0));
    CHECK(
        std::min((snatch.at(joint::left_hand, contact) - snatch.at(joint::right_hand, contact, 1)).norm(),
                 (snatch.at(joint::right_hand, contact) - snatch.at(joint::right_hand, contact, 1)).norm()) <
        0.11);

    const std::string deed = GENERATE("throw the ball", "roll");
    const Played played(holding(
        "ball", told("Ada, run forward 6 metres, " + deed + ", and run forward 6 metres", sketch({}))));
    REQUIRE(played.diagnostics.empty());
    CHECK(least(played.over(1, played.steps.back().start + 0.6,
                            [&](double t) { return speed_at(played, t); })) > (deed == "roll" ? 0.3 : 2.5));
    CHECK(greatest_leap(played).metres < 0.1);
}

TEST_CASE("a punch lands before a run has stopped") {
    const Played played(told("Ada, run to Bob and punch him", with_bob(sketch({}), {0, 0, 7}, 180)));
    const auto punch = std::ranges::find(played.steps, "punch", &director::Step::action);
    REQUIRE(punch != played.steps.end());
    const double contact = moment_of(*punch, "contact");
    CHECK(least(played.over(1, contact, [&](double t) { return speed_at(played, t); })) > 0.8);
    CHECK((played.at(joint::right_hand, contact) - played.at(joint::head, contact, 1)).norm() < 0.26);
}

TEST_CASE("somebody who is shoved reels away from it, and farther for a harder shove") {
    const double facing = GENERATE(180, 90, 0, -90);
    const auto reel = [&](const std::string& how) {
        const Played played(told("Ada, shove Bob" + how, with_bob(sketch({}), {0, 0, 3}, facing)));
        const director::Step& step = played.steps.back();
        CHECK(played.yaw(joint::hips, step.start, 1) == Approx(played.yaw(joint::hips, 0, 1)).margin(0.2));
        return most(played.over(step.start, step.end,
                                [&](double t) { return played.at(joint::head, t, 1).z() - 3; }));
    };
    CHECK(reel(" gently") > 0.25);
    CHECK(reel(" violently") > reel(" gently") + 0.03);
}

TEST_CASE("a catch has the other throw, unless they just have; what is thrown at somebody is not caught") {
    CHECK(Played(holding("ball", told("Bob, catch"))).actions() == Words{"throw", "catch"});
    CHECK(Played(holding("ball", told("Ada, throw the ball to Bob. Bob, catch it"))).actions() ==
          Words{"throw", "catch"});
    const Played pelted(holding("ball", told("Ada, throw the ball at Bob")));
    CHECK(!pelted.take.prop(0, pelted.take.duration()).parent);
}

TEST_CASE("two walk hand in hand, once, whatever their heights") {
    scene::Scene scene = told("Ada and Bob walk hand in hand 5 metres", with_bob(sketch({}), {1, 0, 0}));
    scene.actors[1].height = GENERATE(1.2, 1.75, 2.0);
    const Played played(scene);
    REQUIRE(played.diagnostics.empty());
    REQUIRE(std::ranges::count(played.steps, "hold_hands", &director::Step::action) == 2);
    const director::Step& step = played.step("d1");
    CHECK(most(played.over(moment_of(step, "contact"), moment_of(step, "release"), [&](double t) {
              return (played.at(joint::left_hand, t) - played.at(joint::right_hand, t, 1)).norm();
          })) < 0.07);
    CHECK(played.last(joint::hips, 1).z() == Approx(5).margin(0.1));
    CHECK(longest_slide(played).metres < 0.03);
}

TEST_CASE("one who is carried is off the floor all the way, and a giant is not lifted") {
    scene::Scene scene = with_bob(sketch({line({0, 0, 0}, {5, 0, 0})}), {1, 0, 0});
    scene.strokes[0].as = "carry";
    scene.actors[1].height = 1.3;
    const Played played(scene);
    REQUIRE(played.diagnostics.empty());
    const director::Step& step = played.step("s1");
    CHECK(least(played.over(moment_of(step, "lifted"), moment_of(step, "arrived"),
                            [&](double t) { return played.at(joint::left_toe, t, 1).y(); })) > 0.5);
    CHECK(played.last(joint::hips).x() == Approx(5).margin(0.1));
    CHECK(played.last(joint::left_toe, 1).y() < 0.05);
    scene.actors[1].height = 2.3;
    CHECK_THAT(Played(scene).diagnostics.at(0).message, Catch::Contains("too big"));
}

TEST_CASE("a lean is on the wall or on the table, and lasts") {
    scene::Scene scene =
        told("Ada, lean against the wall, wait 3 seconds, lean on the table and wait 3 seconds", sketch({}));
    scene.rooms = {room("hall", -2, -4, 4, 4)};
    add_prop(scene, "table", {1, 0, 2});
    const Played played(scene);
    REQUIRE(played.actions() == Words{"walk", "lean_against", "wait", "walk", "lean_on", "wait"});
    CHECK(played.at(joint::spine2, played.steps[2].end - 1).x() == Approx(-1.95 + 0.12).margin(0.03));
    for (const int hand : {joint::left_hand, joint::right_hand})
        CHECK(played.last(hand).y() == Approx(0.795).margin(0.01));
    CHECK_THAT(Played(told("Ada, lean against the wall")).diagnostics.at(0).message,
               Catch::Contains("no wall"));
}

TEST_CASE("a door starts to open as a punch lands") {
    scene::Scene scene = told("Ada, punch Bob", with_bob(sketch({}), {0, 0, 4}, 180));
    scene.actors.push_back({.id = "cleo", .at = {4, 0, 1}});
    add_prop(scene, "door", {4, 0, 2.5}, 180);
    scene.directions.push_back({.id = "d2", .text = "Cleo, open the door"});
    add_cue(scene, {.of = "d1", .moment = "contact"}, {.of = "d2", .moment = "contact"});
    const Played played(scene);
    REQUIRE(played.diagnostics.empty());
    const double lands = played.cues.at(0).first;
    CHECK(played.take.prop(0, lands - 0.05).swings[0] == 0);
    CHECK(played.take.prop(0, lands + 0.5).swings[0] > 0.05);

    scene.directions[1].text = "Cleo, nod";
    CHECK_THAT(Played(scene).diagnostics.at(0).message, Catch::Contains("\"d2\""));
}

TEST_CASE("two who sit at a table get up to hug") {
    scene::Scene scene = told("Ada and Bob hug", with_bob(sketch({}), {0, 0, 2}));
    scene.props = {{.id = "table", .kind = "table", .at = {0, 0, 1}},
                   {.id = "near", .kind = "chair", .at = {0, 0, 0.35}},
                   {.id = "far", .kind = "chair", .at = {0, 0, 1.65}, .facing = 180}};
    scene.actors[0].starts.on = "near";
    scene.actors[1].starts.on = "far";
    const Played played(scene);
    CHECK(played.diagnostics.empty());
    CHECK(played.actions().back() == "hug");
}

TEST_CASE("a run up to a wall is the run-up of the vault that follows it") {
    scene::Scene scene = told("Ada, run to the wall and vault it", sketch({}));
    add_prop(scene, "wall", {0, 0, 8});
    const Played played(scene);
    CHECK(played.actions() == Words{"run", "vault"});
    CHECK(least(played.over(1, played.steps.back().start, [&](double t) { return speed_at(played, t); })) >
          2);
}
