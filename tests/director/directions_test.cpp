#include "scene/polygon.h"
#include "tests/support/sets.h"

namespace cueline::test {
namespace {

scene::Scene told(scene::Scene scene, const std::string& text, std::optional<scene::Moment> at = {}) {
    scene.directions.push_back(
        {.id = fmt::format("d{}", scene.directions.size() + 1), .text = text, .at = std::move(at)});
    return scene;
}

Played followed(const scene::Scene& scene) {
    Played played(scene);
    for (const scene::Diagnostic& each : played.diagnostics) FAIL_CHECK(each.message);
    return played;
}

const director::Step& step_that(const Played& played, std::string_view action) {
    const auto found = std::ranges::find(played.steps, action, &director::Step::action);
    REQUIRE(found != played.steps.end());
    return *found;
}

bool treads_on(const Played& played, const scene::Room& room) {
    return most(played.throughout([&](double time) {
               const auto frames = played.frames(time);
               return std::ranges::any_of(
                   std::array{joint::left_foot, joint::left_toe, joint::right_foot, joint::right_toe},
                   [&](int each) { return scene::encloses(room.outline, frames[each].position); });
           })) > 0;
}

TEST_CASE("at the checkpoint, each abandoned vehicle is checked once, off the grass, and cover is taken") {
    const scene::Scene scene = example("checkpoint");
    const Played played = followed(scene);
    for (const scene::Prop& prop : scene.props) {
        const auto checks = std::ranges::count_if(
            played.steps, [&](const auto& step) { return step.action == "check" && step.target == prop.id; });
        CHECK(checks == (prop.state.contains("abandoned") ? 1 : 0));
    }
    CHECK(!treads_on(played, scene.rooms[0]));
    CHECK(scene::Curve({played.endings[0].mark.at, scene.actors[1].at})
              .nearest(prop_at(played, "drum").mark.at)
              .distance < 0.05);
    CHECK(played.stage[played.endings[0].posture].name == "crouch");
    CHECK(treads_on(Played(told(scene, "You may walk on the grass.", 0.0)), scene.rooms[0]));
}

TEST_CASE("traits choose the gait, and rule things out") {
    scene::Scene scene = told(sketch({}), "Go to the table.");
    add_prop(scene, "table", {0, 0, 4});
    const auto [traits, gait] =
        GENERATE(std::pair(Words{"infant"}, "crawl"), std::pair(Words{"child", "happy"}, "skip"),
                 std::pair(Words{"child"}, "walk"), std::pair(Words{"hurried"}, "run"));
    scene.actors[0].traits = traits;
    CHECK(followed(scene).actions() == Words{gait});
    CHECK(Played(told(scene, "jump")).outcomes[1].is_refused == (traits[0] == "infant"));
}

TEST_CASE("a direct move is in the actor's own directions, and takes the time that it is given") {
    const Played played =
        followed(told(sketch({}), "turn left, walk forward 2 metres in 3 seconds, then take two steps back"));
    CHECK(played.actions() == Words{"turn", "walk", "walk_backward"});
    CHECK(played.steps[1].end - played.steps[1].start == Approx(3).margin(0.4));
    CHECK((played.endings[0].mark.at - Vec3(0.7, 0, 0)).norm() < 0.01);
}

TEST_CASE("a direction breaks off a drawn path, which is taken up again") {
    const Played played = followed(told(sketch({forward(0, 10)}), "sit down", 3.0));
    CHECK(played.actions() == Words{"walk", "sit", "stand", "walk"});
    CHECK(played.steps[1].start == Approx(3.65).margin(0.1));
    CHECK(played.last(joint::hips).z() == Approx(10).margin(0.1));
    CHECK(most(played.throughout([&](double time) {
              return (played.at(joint::hips, time + 0.02) - played.at(joint::hips, time)).norm();
          })) < 0.05);
    CHECK(followed(told(sketch({forward(0, 10)}), "stop", 3.0)).last(joint::hips).z() < 4.5);
}

TEST_CASE("what is taken back leaves the world as it was, and what depended on it is planned again") {
    scene::Scene scene = with_bob(two_rooms({}), {-2, 0, -1});
    scene = told(told(scene, "Ada, wait 3 seconds and open the door"), "Bob, go into the far");
    CHECK(step_that(followed(scene), "open").actor == 0);
    const Played played = followed(told(scene, "Ada, stop", 1.0));
    CHECK(step_that(played, "open").actor == 1);
    CHECK(!prop_at(played, "door", 1.5).is("open"));
    CHECK(played.endings[1].mark.at.z() > 2.5);
}

TEST_CASE("a standing order is set off by a change, and a gesture interrupts nothing") {
    scene::Scene scene = with_bob(two_rooms({}), {0, 0, 0.8});
    scene.actors[0].at = {-2, 0, -1};
    const Played played =
        followed(told(told(scene, "When Bob enters the far, wave."), "Bob, go into the far"));
    CHECK(std::ranges::count(played.actions(), "wave") == 1);
    CHECK(played.at(joint::hips, step_that(played, "wave").start, 1).z() == Approx(2.15).margin(0.2));

    const Played waving = followed(told(sketch({forward(0, 10)}), "wave", 2.0));
    CHECK(waving.actions() == Words{"walk", "wave"});
    CHECK(waving.steps[1].start == Approx(2));
}

TEST_CASE("standing orders that set each other off come to an end") {
    const Played played(told(told(with_bob(two_rooms({}), {1, 0, 0}), "Ada, if the door is closed, open it."),
                             "Bob, if the door is open, close it."));
    CHECK(std::ranges::count(played.actions(), "close") > 2);
    CHECK(played.take.duration() < 80);
}

TEST_CASE("a ban binds the planner and where the actor stays, and a stroke that breaks one is kept") {
    const Played barred(told(told(two_rooms({}), "do not open the door"), "go into the far"));
    CHECK(scene::has_errors(barred.diagnostics));
    CHECK(!prop_at(barred, "door").is("open"));

    const Played aside =
        followed(told(told(two_rooms({}), "do not stand in front of the door"), "open the door"));
    CHECK(prop_at(aside, "door").is("open"));
    CHECK(!scene::Block{{{0, 0, 2}}, {1.5, 1, 2.7}}.offset_on_plan(aside.endings[0].mark.at).isZero());

    const Played drawn(told(two_rooms({forward(0, 5)}), "stay out of the far"));
    CHECK(drawn.endings[0].mark.at.z() == Approx(5));
    REQUIRE(drawn.diagnostics.size() == 1);
    CHECK_THAT(drawn.diagnostics[0].message, Catch::Contains("stroke \"s1\" breaks"));
}

TEST_CASE("a question is answered for its moment") {
    const scene::Scene scene = two_rooms({forward(0, 5)});
    const auto reply = [&](const std::string& question, double time) {
        return Played(told(scene, question, time)).outcomes[0].replies.at(0).text;
    };
    CHECK(reply("is the door open?", 0) == "No, the door is closed.");
    CHECK(reply("is the door open?", 20) == "Yes, the door is open.");
    CHECK(reply("where are you?", 20) == "I am in the far.");
    CHECK(reply("why did you open the door?", 20) ==
          "I opened the door because path s1 crosses the closed door.");
}

TEST_CASE("things are fetched, given and put down") {
    scene::Scene scene = with_bob(sketch({}), {3, 0, 0});
    add_prop(scene, "table", {0, 0, 3});
    add_prop(scene, "glass", {0, 0.75, 2.8});
    scene = told(scene, "give Bob the glass");
    CHECK(std::ranges::count(followed(scene).endings[1].holding, std::optional<std::size_t>(1)) == 1);
    const Played played = followed(told(scene, "Bob, drink it, and put it on the table"));
    CHECK(prop_at(played, "glass").is("empty"));
    CHECK(prop_at(played, "glass").mark.at.y() == Approx(0.75));
}

TEST_CASE("lines are spoken in turn, take their own duration, and can be cued") {
    scene::Scene scene = told(with_bob(sketch({forward(0, 4)}), {2, 0, 0}), "BOB: Well?");
    scene.directions[0].duration = 2;
    add_cue(scene, {"s1", 1}, {"d1", 0.5});
    const Played played = followed(told(scene, "ADA: Here.\n(beat)\nBOB: Good."));
    CHECK(played.actions() == Words{"walk", "say", "say", "wait", "say"});
    CHECK(played.step("d1").start + 1 == Approx(played.step("s1").end));
    CHECK(played.step("d1").end - played.step("d1").start == Approx(2));
    for (std::size_t i = 2; i < played.steps.size(); ++i)
        CHECK(played.steps[i].start >= played.steps[i - 1].end - 1e-6);
}

TEST_CASE("a direction can wait for an anchor, and actors come and go") {
    scene::Scene scene =
        told(with_bob(sketch({forward(0, 6)}), {2, 0, 0}), "Bob, nod and then leave", scene::Anchor{"s1", 1});
    scene.actors[1].enters = scene::Anchor{"s1", 0.5};
    const Played played = followed(scene);
    CHECK(step_that(played, "nod").start == Approx(played.step("s1").end));
    CHECK(!played.take.presence(1).at(1));
    CHECK(played.take.presence(1).at(played.step("s1").end));
    CHECK(!played.take.presence(1).at(played.take.duration() + 0.1));
}

}  // namespace
}  // namespace cueline::test
