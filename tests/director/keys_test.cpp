#include "tests/support/sets.h"

using namespace cueline;
using namespace cueline::test;

TEST_CASE("a key moves its part by its offset, smoothly, and only around its time") {
    using scene::Part;
    const auto [part, moved_joint, offset] =
        GENERATE(table<Part, int, Vec3>({{Part::left_hand, joint::left_hand, {0.1, 0.45, 0.25}},
                                         {Part::right_hand, joint::right_hand, {0, 0.3, 0.2}},
                                         {Part::right_foot, joint::right_foot, {-0.05, 0.25, 0.1}},
                                         {Part::hips, joint::hips, {0.05, -0.2, 0}}}));
    scene::Scene scene = placed(sketch({forward(0, 6)}), {{1, 0, 2}, radians(70)});
    const Played plain(scene);
    scene.keys.push_back({.id = "k", .of = "ada", .at = 2.0, .part = part, .offset = offset});
    const Played keyed(scene);
    const auto change = [&, moved = moved_joint](double time) -> Vec3 {
        return keyed.at(moved, time) - plain.at(moved, time);
    };
    CHECK((change(2) - scene::turned(offset, plain.yaw(joint::hips, 2))).norm() < 0.01);
    CHECK(change(1.5).norm() + change(2.5).norm() < 1e-9);
    CHECK(most(keyed.throughout([&](double time) {
              return (change(time + 1.0 / 60) - change(time)).norm();
          })) < 0.11 * offset.norm());
    if (part == Part::hips)
        CHECK((keyed.at(joint::left_toe, 2) - plain.at(joint::left_toe, 2)).norm() < 0.01);
}

TEST_CASE("keys near each other blend straight across, and a joint's turns only what is below it") {
    scene::Scene scene = sketch({});
    scene.keys = {
        {.id = "a", .of = "ada", .at = 1.0, .part = scene::Part::head, .offset = Vec3(0.2, -0.03, 0)},
        {.id = "b",
         .of = "ada",
         .at = 1.6,
         .part = scene::Part::head,
         .offset = Vec3(0.2, -0.03, 0),
         .hold = 1},
        {.id = "c", .of = "ada", .at = 5.0, .joint = "LeftForeArm", .turn = Vec3(0, -80, 0)}};
    scene.actors[0].acting = false;
    const Played keyed(scene);
    scene.keys.clear();
    const Played plain(scene);
    CHECK(keyed.take.duration() == Approx(5.5));
    CHECK(least(keyed.over(1, 2.6, [&](double time) {
              return (keyed.at(joint::head, time) - plain.at(joint::head, time)).x();
          })) > 0.16);
    CHECK(keyed.at(joint::left_forearm, 5).isApprox(plain.at(joint::left_forearm, 5)));
    CHECK(keyed.frames(5)[joint::left_hand].rotation.angularDistance(
              plain.frames(5)[joint::left_hand].rotation) == Approx(radians(80)));
}

TEST_CASE("a prop travels from key to key, and one who goes for it meanwhile is warned of") {
    scene::Scene scene = sketch({});
    add_prop(scene, "chair", {0, 0, 3}, 180);
    scene.keys = {
        {.id = "b", .of = "chair", .at = 4.0, .offset = Vec3(2, 1, 0), .scale = 2, .visible = false},
        {.id = "a", .of = "chair", .at = 2.0, .offset = Vec3(2, 0, 0), .turn = Vec3(0, 90, 0), .blend = 1}};
    const Played played(scene);
    CHECK(prop_at(played, "chair", 1).mark.at == Vec3(0, 0, 3));
    CHECK(prop_at(played, "chair", 3).mark.at.isApprox(Vec3(2, 0.5, 3)));
    CHECK(prop_at(played, "chair", 3).mark.facing == Approx(radians(270)));
    CHECK(prop_at(played, "chair", 3.9).is_seen);
    CHECK_FALSE(prop_at(played, "chair").is_seen);
    CHECK(prop_at(played, "chair").scale == 2);
    CHECK(played.diagnostics.empty());
    scene.directions.push_back({.id = "d", .text = "sit on the chair"});
    CHECK(Played(scene).diagnostics.at(0).message.ends_with("actors do not see keys"));
}

TEST_CASE("a forbidden step is planned round, or reported") {
    scene::Scene scene = two_rooms({forward(0, 5)});
    scene.strokes[0].forbid = {{"open", "door"}};
    CHECK(Played(scene).diagnostics.at(0).message.ends_with("without the steps that it forbids"));
    add_prop(scene, "door", {2, 0, 2}, 180);
    const Played round = cleanly(scene);
    CHECK(prop_at(round, "door2").is("open"));
    CHECK_FALSE(prop_at(round, "door").is("open"));
    CHECK(round.endings[0].mark.at.isApprox(Vec3(0, 0, 5), 0.01));

    scene::Scene light = example("lightswitch");
    add_prop(light, "crate", {3, 0, -0.6});
    light.strokes[0].forbid = {{"push", "box"}};
    const Played other = cleanly(light);
    CHECK(prop_at(other, "lightswitch").is("on"));
    CHECK(prop_at(other, "box").mark.at == light.props[2].at);
    light.strokes[0].forbid = {{"psuh"}};
    CHECK(Played(light).diagnostics.at(0).message.ends_with("did you mean \"push\"?"));
}

TEST_CASE("a path's duration includes the door that is opened on the way") {
    scene::Scene scene = two_rooms({forward(0, 6)});
    scene.strokes[0].duration = GENERATE(8, 14);
    CHECK(cleanly(scene).step("s1").end == Approx(*scene.strokes[0].duration).margin(0.02));
    scene.strokes[0].duration = 1;
    CHECK(Played(scene).diagnostics.at(0).message.starts_with("stroke \"s1\" cannot be done in 1 s"));
}

TEST_CASE("a direction takes a delay, and a duration for its one deed") {
    scene::Scene scene = sketch({forward(0, 2)});
    scene.directions.push_back({.id = "d", .text = "walk forward 3 metres", .duration = 5, .delay = 1.5});
    const Played played = cleanly(scene);
    CHECK(played.step("d").start == Approx(played.step("s1").end + 1.5));
    CHECK(played.step("d").end - played.step("d").start == Approx(5).margin(0.02));
}
