// Paths that are told by their shape, and entrances that are told.
#include "tests/support/sets.h"

namespace cueline::test {
namespace {

scene::Scene directed(scene::Scene scene, const std::string& text) {
    scene.directions = {{.id = "d", .text = text}};
    return scene;
}

/// Degrees through which the ways bend, to the left.
double bend_of(const Played& played) {
    double angle = 0;
    for (const director::Step& step : played.steps) {
        for (const scene::Curve& way : step.ways) {
            for (int i = 0; i < 100; ++i)
                angle += scene::wrapped(scene::yaw_of(way.direction((i + 1) / 100.0)) -
                                        scene::yaw_of(way.direction(i / 100.0)));
        }
    }
    return scene::degrees(angle);
}

TEST_CASE("a told shape bends as far as it says, and to that side") {
    const auto [text, degrees, closes] =
        GENERATE(table<const char*, double, bool>({{"walk in a circle", 360, true},
                                                   {"run a circle clockwise", -360, true},
                                                   {"walk a quarter circle to the right", -90, false},
                                                   {"walk an arc of 135 degrees to the left", 135, false},
                                                   {"make a U-turn to the right", -180, false},
                                                   {"walk in a figure of eight", 0, true},
                                                   {"walk in a square", 360, true},
                                                   {"walk there and back", 0, true}}));
    CAPTURE(text);
    const Played played = cleanly(directed(sketch({}), text));
    CHECK(bend_of(played) == Approx(degrees).margin(12));
    CHECK((played.endings[0].mark.at.norm() < 0.1) == closes);
    CHECK(most(played.throughout([&](double time) {
              return scene::level(played.take.hips(scene::ActorId(0), time)).norm();
          })) > 1.9);
}

TEST_CASE("a shape has the size that it is told, and is turned away from a wall") {
    CHECK(cleanly(directed(sketch({}), "walk 8 metres in a zigzag")).steps.at(0).ways.at(0).length() ==
          Approx(8).margin(0.1));
    CHECK(cleanly(directed(sketch({}), "walk a half circle with a radius of 3 metres"))
              .endings[0]
              .mark.at.x() == Approx(6).margin(0.1));
    scene::Scene scene = directed(sketch({}), "walk in a circle to the left");
    scene.rooms = {room("hall", -5, -5, 0.7, 0.7)};
    CHECK(bend_of(cleanly(scene)) == Approx(360).margin(12));
    scene.rooms = {room("cupboard", -0.7, -0.7, 0.7, 0.7)};
    CHECK(Played(scene).outcomes[0].is_refused);
}

TEST_CASE("places are measured from things") {
    scene::Scene scene = sketch({});
    add_prop(scene, "drum", {0, 0, 4});
    add_prop(scene, "crate", {4, 0, 4});
    const auto end_of = [&](const char* text) { return cleanly(directed(scene, text)).endings[0].mark.at; };
    CHECK(end_of("walk past the drum").z() > 5);
    CHECK((end_of("stand between the drum and the crate") - Vec3(2, 0, 4)).norm() < 0.1);
    CHECK((end_of("stand two metres from the drum") - Vec3(0, 0, 4)).norm() == Approx(2.29).margin(0.05));
    CHECK(end_of("walk 1 metre toward the drum").z() == Approx(1).margin(0.05));
    CHECK(end_of("walk to the crate, then come back").norm() < 0.1);
    const Played round = cleanly(directed(scene, "walk round the drum"));
    for (const Vec3& side : {Vec3(1, 0, 4), Vec3(-1, 0, 4), Vec3(0, 0, 5)})
        CHECK(round.steps.back().ways.at(0).nearest(side).distance < 0.2);
}

TEST_CASE("one who is told to get on what cannot be climbed says so, and does not merely go there") {
    scene::Scene scene = directed(sketch({}), "Ada jumps on the table");
    add_prop(scene, "table", {0, 0, 3});
    CHECK(Played(scene).outcomes[0].is_refused);
}

TEST_CASE("an actor who is off stage is heard, enters, leaves and comes back") {
    scene::Scene scene = with_bob(sketch({}), {4.5, 0, 0});
    scene.actors[1].offstage = true;
    scene.rooms = {room("hall", -3, -3, 3, 3)};
    add_prop(scene, "door", {3, 0, 0}, 90);
    std::optional<scene::Moment> at = 1.0;
    for (const char* text :
         {"BOB (O.S.): Hello?", "Bob enters.", "Bob leaves.", "Ada waits 3 seconds.", "Bob comes back."}) {
        scene.directions.push_back(
            {.id = fmt::format("d{}", scene.directions.size()), .text = text, .at = at});
        at = scene::Anchor{scene.directions.back().id, 1};
    }
    const Played played = cleanly(scene);
    std::vector<bool> is_seen;
    is_seen.reserve(played.outcomes.size());
    for (const director::Outcome& each : played.outcomes) {
        CHECK(each.done > each.begun + 0.3);
        is_seen.push_back(played.take.presence(1).at(std::midpoint(each.begun, each.done)));
    }
    CHECK(is_seen == std::vector{false, true, true, false, true});
    CHECK(played.endings[1].mark.at.norm() == Approx(1.5).margin(0.5));

    scene.directions = {{.id = "d", .text = "Bob waves."}};
    CHECK(Played(scene).diagnostics.at(0).code == scene::Code::dropped_on_exit);
}

}  // namespace
}  // namespace cueline::test
