#include "tests/app/studio/window/editor.h"

using namespace cueline;
using namespace cueline::test;

namespace {

scene::Scene two_walks() {
    return with_bob(sketch({forward(0, 3), moved(forward(0, 2), {2, 0, 0})}), {2, 0, 0});
}

}  // namespace

TEST_CASE("blocks are stretched, delayed and tied", "[scaled]") {
    Editor user(two_walks());
    const double natural = user.played().step("s1").end;
    user.shift(user.on(user.block("walk", 1), 1), 1);
    CHECK(user.played().step("s1").end == Approx(natural + 1).margin(0.03));
    CHECK(user.document().selection() == "s1");
    CHECK(user.window->outline().currentIndex().data().toString().endsWith(" walks."));

    user.shift(user.on(user.block("walk", 2), 0.4), 0.7);
    CHECK(user.played().step("s2").start == Approx(0.7).margin(0.03));

    user.drag(user.lanes(), user.on(user.block("walk", 1), 1), user.on(user.block("walk", 2), 0));
    CHECK(user.document().scene().strokes.at(2).mode == scene::CueMode::after);
    CHECK(user.played().step("s2").start == Approx(user.played().step("s1").end));

    // Now it is the cue that waits, so the gap stays when what comes before changes.
    user.shift(user.on(user.block("walk", 2), 0.5), 0.5);
    user.click(user.lanes(), user.on(user.block("walk", 1), 0.3));
    user.fill_in("Duration (s)", "2,5");
    CHECK(user.played().step("s2").start == Approx(3).margin(0.03));
    user.fill_in("Duration (s)", "soon");
    CHECK(user.document().scene().strokes[0].duration == 2.5);

    // The other way round contradicts that.
    user.drag(user.lanes(), user.on(user.block("walk", 2), 1), user.on(user.block("walk", 1), 0));
    REQUIRE(user.layout().lanes.cues.size() == 2);
    CHECK_FALSE(user.layout().lanes.cues[1].problem.empty());
    user.click(user.lanes(), {20, user.layout().top_of(1) + 10});
    CHECK(user.document().selection() == "ada");
    const QListWidget& problems = user.window->problems();
    REQUIRE(problems.isVisible());
    user.click(*problems.viewport(), problems.visualItemRect(problems.item(0)).center());
    CHECK(user.document().selection() == "c2");
    CHECK(user.window->playback().time() == Approx(user.played().step("s2").end));
    user.key("Delete");
    CHECK(user.played().diagnostics.empty());
}

TEST_CASE("the playhead is scrubbed, and loops a range at another speed") {
    Editor user(two_walks());
    const studio::Playback& playback = user.window->playback();
    user.drag(user.lanes(), user.on_the_ruler(0.2), user.on_the_ruler(1.5));
    CHECK(playback.time() == Approx(1.5).margin(0.02));
    user.send({"keydown", "shift"});
    user.drag(user.lanes(), user.on_the_ruler(2), user.on_the_ruler(2.6));
    user.send({"keyup", "shift", "key", "bracketright", "key", "space"});
    CHECK(playback.speed() == 2);
    int laps = 0;
    double last = playback.time();
    REQUIRE(eventually([&] {
        laps += std::exchange(last, playback.time()) > playback.time() ? 1 : 0;
        return laps == 2 || playback.time() < 1.98 || playback.time() > 2.62;
    }));
    CHECK(laps == 2);
    user.key("l");
    REQUIRE(eventually([&] { return playback.time() == playback.duration(); }));
}

TEST_CASE("an inserted step gives its reason, and is forbidden and allowed again") {
    scene::Scene scene = two_rooms({forward(0, 5)});
    add_prop(scene, "door", {2, 0, 2}, 180);
    Editor user(scene);
    const studio::Block& opening = user.block("open", 1);
    CHECK(opening.kind == studio::Block::Kind::inserted);
    CHECK(opening.reason == "path s1 crosses the closed door");
    user.send(user.move_to(user.lanes(), user.on(opening, 0.5)) + QStringList{"click", "3"});
    user.choose("Forbid this step");
    CHECK(prop_at(user.played(), "door2").is("open"));
    CHECK_FALSE(prop_at(user.played(), "door").is("open"));

    const QWidget* box = user.window->inspector().editor_of("open the door");
    REQUIRE(box != nullptr);
    user.click(*box, {8, box->height() / 2.0});
    CHECK(prop_at(user.played(), "door").is("open"));
}

TEST_CASE("a line is stretched and delayed; cuts and keys are dragged, and stay with the action") {
    scene::Scene scene = two_walks();
    scene.directions = {{.id = "d1", .text = "BOB: Well, here we both are."}};
    scene.cameras = {{.id = "a", .at = {5, 1.5, 0}}, {.id = "b", .at = {5, 1.5, 4}}};
    scene.shots = {{.id = "one", .camera = "a"}, {.id = "two", .camera = "b", .start = 1.0}};
    scene.keys = {{.id = "k", .of = "ada", .at = 0.5, .part = scene::Part::hips, .offset = Vec3(0, -0.2, 0)}};
    Editor user(scene);
    const director::Step line = user.played().step("d1");
    CHECK(user.block("Well", 2).kind == studio::Block::Kind::spoken);
    user.shift(user.on(user.block("Well", 2), 1), 0.5);
    user.shift(user.on(user.block("Well", 2), 0.5), 0.3);
    CHECK(user.played().step("d1").start == Approx(line.start + 0.3).margin(0.06));
    CHECK(user.played().step("d1").end == Approx(line.end + 0.8).margin(0.06));

    user.shift(user.on(user.block("2", 0), 0.2), 0.6);
    CHECK(user.played().film.cuts[1].start == Approx(1.6).margin(0.03));
    user.drag(user.lanes(), user.on(user.block("2", 0), 0.2), user.on(user.block("Well", 2), 0));
    user.shift(user.layout().place_of(user.layout().lanes.keys.at(0)), 1);
    CHECK(*user.played().key_times[0] == Approx(1.5).margin(0.03));

    user.shift(user.on(user.block("walk", 1), 0.15), 0.4);
    user.shift(user.on(user.block("walk", 2), 0.4), 1);
    const Played played = user.played();
    CHECK(*played.key_times[0] == Approx(1.9).margin(0.06));
    CHECK(played.film.cuts[1].start == Approx(played.step("d1").start));
    CHECK(played.step("d1").start > line.start + 1);
}
