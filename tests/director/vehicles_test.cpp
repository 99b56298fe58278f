// Props that go along routes, and the people in them.
#include "director/export/export.h"
#include "motionlib/formats/model_file.h"
#include "tests/support/acts.h"
#include "tests/support/clearance.h"
#include "tests/support/files.h"

using namespace cueline;
using namespace cueline::test;

namespace {

const Points road_round_a_bend = traced(
    24, [](double u) { return Vec3(9 - 12 * std::cos(u * pi / 2), 0, 2 + 12 * std::sin(u * pi / 2)); });

scene::Scene with_a_car(scene::Scene scene, const Vec3& at = {-3, 0, 2}) {
    add_prop(scene, "car", at);
    return scene;
}

/// The most that the actor's hips ever move in the car's frame.
double shift_in_the_car(const Played& played, const director::Step& step, std::size_t actor) {
    const auto local = [&](double time) {
        return played.take.prop(0, time).mark.to_local(played.at(joint::hips, time, actor));
    };
    return most(played.over(step.start, step.end,
                            [&](double time) { return (local(time) - local(step.start)).norm(); }));
}

}  // namespace

TEST_CASE("a car drives its route with nobody in the scene, steering and rolling as its wheels allow") {
    scene::Scene scene = with_a_car(sketch({road_round_a_bend}));
    scene.actors.clear();
    const Played played(scene);
    REQUIRE(played.diagnostics.empty());
    REQUIRE(played.actions() == Words{"drive"});
    const scene::Curve road(road_round_a_bend);
    CHECK(most(played.throughout([&](double t) { return road.nearest(place_of_prop(played, t)).distance; })) <
          0.15);
    const scene::PropPose end = played.take.prop(0, played.take.duration());
    CHECK((end.mark.at - road.back()).norm() < 0.15);
    CHECK(end.rolled == Approx(road.length()).margin(0.2));

    // On a bend of 12 m, with 3 m between the axles.
    CHECK(played.take.prop(0, played.take.duration() / 2).steering ==
          Approx(std::atan(2.97 / 12)).margin(0.02));
    const auto sideslip = [&](double t) {
        const scene::Mark now = played.take.prop(0, t).mark;
        return std::abs(now.to_local(played.take.prop(0, t + 0.02).mark.to_world({0, 0, -1.55})).x()) / 0.02;
    };
    CHECK(most(played.throughout(sideslip)) < 0.1);
    CHECK(!played.take.presence(0).at(0));
}

TEST_CASE(
    "a route that starts behind a car is driven backward, and one that is too tight or blocked says so") {
    const Played backward(with_a_car(sketch({line({-3, 0, 2}, {-3, 0, -6})})));
    CHECK(backward.take.prop(0, backward.take.duration()).mark.facing == Approx(0).margin(0.01));
    CHECK(backward.take.prop(0, backward.take.duration()).rolled == Approx(-8).margin(0.1));

    CHECK_THAT(Played(with_a_car(sketch({{{-3, 0, 2}, {-3, 0, 9}, {-4.5, 0, 9}, {-4.5, 0, 0}}})))
                   .diagnostics.at(0)
                   .message,
               Catch::Contains("turns more tightly"));
    scene::Scene blocked = with_a_car(sketch({line({-3, 0, 2}, {-3, 0, 20})}));
    add_prop(blocked, "wall", {-3, 0, 12});
    CHECK_THAT(Played(blocked).diagnostics.at(0).message, Catch::Contains("through the wall"));
}

TEST_CASE("a car pulls up, is got into by its door, takes its rider along, and is got out of") {
    const Played played(
        with_a_car(sketch({line({-3, 0, -20}, {-3, 0, 2}), line({0, 0, 0}, {-2.1, 0, 2}),
                           line({-3, 0, 2}, {-3, 0, 22}), line({-1.6, 0, 21.6}, {2, 0, 21.6})}),
                   {-3, 0, -20}));
    REQUIRE(played.diagnostics.empty());
    REQUIRE(played.actions() == Words{"walk", "drive", "get_in", "drive", "get_out", "walk"});
    const director::Step& getting_in = played.steps[2];
    CHECK(getting_in.start >= played.step("s1").end - 1e-6);
    CHECK(most(played.over(getting_in.start, getting_in.end,
                           [&](double t) { return played.take.prop(0, t).swings.maxCoeff(); })) == Approx(1));
    CHECK(played.take.prop(0, getting_in.end).swings.isZero());
    CHECK(shift_in_the_car(played, played.step("s3"), 0) < 0.01);
    CHECK(played.at(joint::head_end, getting_in.end).y() < 1.46);
    CHECK(scene::level(played.last(joint::hips)).isApprox(Vec3(2, 0, 21.6), 0.01));
    CHECK(deepest_joint(played).metres < 0.03);
    CHECK(greatest_leap(played).metres < 0.1);
}

TEST_CASE("a cue on a route changes the pace of the car, and of all who are in it") {
    scene::Scene scene = with_bob(
        with_a_car(sketch({line({-3, 0, 3.5}, {-3, 0, 40}), line({9, 0, 0}, {9, 0, 9})})), {0, 0, 5});
    scene.actors.push_back({.id = "cleo", .at = {9, 0, 0}});
    scene.actors[0].starts.on = scene.actors[1].starts.on = "car";
    add_cue(scene, {"s1", 0}, {"s2", 0});
    add_cue(scene, {"s1", 0.5}, {"s2", 1});
    const Played played(scene);
    REQUIRE(played.diagnostics.empty());
    CHECK(place_of_prop(played, played.step("s2").end).z() == Approx(21.75).margin(0.15));
    CHECK(shift_in_the_car(played, played.step("s1"), 0) < 0.01);
    CHECK(shift_in_the_car(played, played.step("s1"), 1) < 0.01);
}

TEST_CASE("a drawn route waits for one who is told to get in, and those who ride can talk") {
    scene::Scene scene =
        told("Ada, get in the car, then get out", with_a_car(sketch({line({-3, 0, 2}, {-3, 0, 30})})));
    scene.directions.push_back({.id = "d2", .text = "ADA: Hold on.", .at = scene::Anchor{"s1", 0.2}});
    const Played played(scene);
    REQUIRE(played.diagnostics.empty());
    CHECK(played.actions() == Words{"walk", "get_in", "drive", "say", "get_out"});
    CHECK(played.step("d2").end < played.step("s1").end);
}

TEST_CASE("one who is told to drive takes the wheel first, unless somebody else has it") {
    const Played played(told("Ada, drive the car to Bob", with_bob(with_a_car(sketch({})), {-3, 0, 20})));
    CHECK(played.actions() == Words{"walk", "get_in", "drive"});
    CHECK(place_of_prop(played, played.take.duration()).z() == Approx(16.65).margin(0.1));
    CHECK_THAT(
        Played(told("Bob, get in the car. Ada, drive the car", with_bob(with_a_car(sketch({})), {1, 0, 3})))
            .diagnostics.at(0)
            .message,
        Catch::Contains("is at the wheel"));
    CHECK_THAT(Played(told("Ada, get out of the car", with_a_car(sketch({})))).diagnostics.at(0).message,
               Catch::Contains("I am not in the car"));
}

TEST_CASE("a loose prop travels along its curve, by its kind or by a pin") {
    const std::string kind = GENERATE("ball", "chair");
    const Points curve =
        traced(20, [](double u) { return Vec3(2 + 2 * std::sin(pi * u), 4 * u * (1 - u), 4 * u); });
    scene::Scene scene = sketch({curve});
    add_prop(scene, kind, curve.front());
    if (kind == "chair") scene.strokes[0].as = "travel";
    const Played played(scene);
    REQUIRE(played.actions() == Words{"travel"});
    const auto middle = [&](double t) {
        const scene::PropPose pose = played.take.prop(0, t);
        const Vec3 half(0, played.stage.set.props[0].size.y() / 2, 0);
        return Vec3(pose.mark.at + pose.rotation() * half - half);
    };
    CHECK(most(played.throughout([&](double t) { return scene::Curve(curve).nearest(middle(t)).distance; })) <
          0.03);
    CHECK(place_of_prop(played, played.take.duration()).isApprox(curve.back(), 0.005));
}

TEST_CASE("an exported car has its wheels where they turn, and no body of its own") {
    const TemporaryFolder folder;
    const Played played(with_a_car(sketch({road_round_a_bend})));
    director::export_take(played, {{0, played.take.duration()}}, folder.path / "take.glb");
    const motionlib::Model model = motionlib::read_model(folder.path / "take.glb");
    CHECK(std::ranges::count(model.nodes, "car_Hips", &motionlib::Model::Node::name) == 0);
    const auto wheel = std::ranges::find(model.nodes, "car_back_left_wheel", &motionlib::Model::Node::name);
    REQUIRE(wheel != model.nodes.end());
    const motionlib::Transform pose =
        recorded_pose(model, model.recordings.at(0), 2)[std::size_t(wheel - model.nodes.begin())];
    const scene::PropPose car = played.take.prop(0, 2);
    CHECK((pose.translation() - car.mark.to_world({0.83, 0.33, -1.55})).norm() < 0.01);
    CHECK((pose.linear() * Vec3::UnitY()).y() == Approx(std::cos(car.rolled / 0.33)).margin(0.01));
}

TEST_CASE("in the chase, the thief takes the bag and the wall in his stride, and is driven off") {
    const Played played(example("chase"));
    REQUIRE(played.diagnostics.empty());
    CHECK(least(played.over(1, played.step("escape").start + 1,
                            [&](double t) { return speed_at(played, t); })) > 1.5);
    CHECK(played.take.prop(0, 0).parent == director::ActorId(1));
    CHECK(played.take.prop(0, played.take.duration()).parent == director::ActorId(0));
    CHECK(played.last(joint::head, 2).y() < 0.45);
    CHECK((played.last(joint::hips) - Vec3(27, 0.5, 24)).norm() < 1.2);
}

TEST_CASE("a route waits for one who is told to get in at the start, or later if it is cued") {
    scene::Scene scene = told("Ada, get in the car", with_a_car(sketch({road_round_a_bend})));
    const double when = GENERATE(0.0, 3.0);
    scene.directions[0].at = when;
    if (when > 0) add_cue(scene, {"d1", 1}, {"s1", 0}).mode = scene::CueMode::after;
    const Played played(scene);
    CHECK(played.diagnostics.empty());
    CHECK(played.actions() == Words{"walk", "get_in", "drive"});
    CHECK((played.last(joint::hips) - road_round_a_bend.back()).norm() < 1.2);
}

TEST_CASE("the first in drives, whichever side their path comes to, and a driver who turns turns the car") {
    const Played drawn(with_a_car(sketch({line({0, 0, 0}, {2.3, 0, 2})}), {3, 0, 2}));
    CHECK(drawn.last(joint::hips).x() > 3.2);
    const Played turned(told("Ada, drive the car forward 10 metres and turn left", with_a_car(sketch({}))));
    CHECK(turned.actions().back() == "drive");
    CHECK(turned.take.prop(0, turned.take.duration()).mark.facing == Approx(pi / 2).margin(0.2));
}
