// A director's notes, given on the timeline and in the view.
#include "tests/app/studio/notes.h"

#include <QClipboard>
#include <QStatusBar>

#include "tests/app/studio/window/editor.h"

using namespace cueline;
using namespace cueline::test;

namespace {

struct NoteGiver : Editor {
    using Editor::Editor;

    const director::Performance& take() { return document().performance(); }
    std::string status() { return window->statusBar()->currentMessage().toStdString(); }

    /// The first of a stroke or a direction that was asked for.
    const studio::Block& block_of(const std::string& id) {
        const auto found = std::ranges::find_if(layout().lanes.blocks, [&](const studio::Block& each) {
            return each.id == id && each.kind != studio::Block::Kind::inserted;
        });
        REQUIRE(found != layout().lanes.blocks.end());
        return *found;
    }

    void drag_past(const studio::Block& held, const std::string& other) {
        const studio::Extent passed = extent_of(take(), other);
        const QPointF from = on(held, 0.5);
        drag(lanes(), from, {layout().x_of(passed.start > held.start ? passed.end : passed.start), from.y()});
    }

    void drag_on_the_ruler(const QString& modifier, double from, double to) {
        send({"keydown", modifier});
        drag(lanes(), on_the_ruler(from), on_the_ruler(to));
        send({"keyup", modifier});
    }

    void tell_at(double time, const QString& words) {
        window->playback().seek(time);
        QApplication::clipboard()->setText(words);
        send({"key", "t", "key", "ctrl+v", "key", "Return"});
        window->playback().pause();
    }

    void slide_from_above(const Vec3& from, const Vec3& shift) {
        send({"key", "7", "key", "shift+f", "key", "v"});
        drag(line(from, from + shift));
    }
};

const char* const quarrel = "ADA: You sold the house.\nBOB: I had no choice.\nADA: There is always a choice.";

Words lines_of(const director::Performance& played) {
    Words lines;
    for (const director::Step& step : played.steps) {
        if (!step.text.empty()) lines.push_back(step.text.substr(0, step.text.find(' ')));
    }
    return lines;
}

scene::Scene ada_walks_by_bob() {
    return with_bob(sketch({forward(0, 3)}), {2.5, 0, 0});
}

}  // namespace

TEST_CASE("what is typed or placed at the playhead follows what was happening there") {
    scene::Scene scene = ada_walks_by_bob();
    scene.duration = 12;
    scene.actors.push_back({.id = "cleo", .at = {-2.5, 0, 0}});
    add_prop(scene, "crate", {-2, 0, 3});
    NoteGiver user(scene);
    const double arrives = user.played().step("s1").end;
    user.tell_at(1.2, "BOB: Where to?");
    user.tell_at(arrives + 1, "Bob, turn around");
    user.window->playback().seek(2);
    user.right_click({-2, 0.3, 3});
    user.choose("Hide from the playhead on");
    user.window->playback().seek(arrives + 0.5);
    user.right_click({-2.5, 1, 0});
    user.choose("Enters now");
    user.window->playback().seek(arrives + 4);
    user.drag(line({2.5, 0, 0}, {2.5, 0, -1.5}));
    REQUIRE(user.document().scene().strokes.at(1).when);
    CHECK(user.document().history().count() == 5);

    const Played before = user.played();
    CHECK(before.step("d1").start == Approx(1.2).margin(0.1));
    CHECK(before.step("d2").start == Approx(arrives + 1).margin(0.05));
    user.shift(user.on(user.block_of("s1"), 0.5), 1.5);
    const Played after = user.played();
    const double delay = after.step("s1").start;
    CHECK(delay == Approx(1.5).margin(0.1));
    for (const char* id : {"d1", "d2", "s2"})
        CHECK(after.step(id).start - before.step(id).start == Approx(delay).margin(0.05));
    CHECK(*after.key_times.at(0) == Approx(2 + delay).margin(0.05));
    CHECK(after.take.presence(2).enters == Approx(arrives + 0.5 + delay).margin(0.05));

    // What followed the walk outlasts it.
    user.click(user.lanes(), user.on(user.block_of("s1"), 0.5));
    user.key("Delete");
    CHECK(user.played().step("d2").start == Approx(after.step("d2").start).margin(0.01));
}

TEST_CASE("the lines of a block of dialogue are moved, retimed, reworded and deleted one by one") {
    const std::string source = GENERATE("pasted", "timed in a file", "untimed in a file");
    CAPTURE(source);
    scene::Scene scene = ada_walks_by_bob();
    scene.duration = 12;
    if (source != "pasted") {
        scene.directions = {{.id = "d1", .text = quarrel}};
        if (source == "timed in a file") scene.directions[0].at = 4.0;
        scene.cameras = {{.id = "a", .at = {5, 1.5, 0}}};
        scene.shots = {{.id = "one", .camera = "a", .start = scene::Anchor{"d1", 0.8}}};
    }
    NoteGiver user(scene);
    if (source == "pasted") user.tell_at(4, quarrel);
    const Played before = user.played();

    user.shift(user.on(user.block("I had", 2), 0.5), 0.6);
    const Played moved = user.played();
    CHECK(line_in(moved, "You").start == Approx(line_in(before, "You").start));
    CHECK(line_in(moved, "I had").start == Approx(line_in(before, "I had").start + 0.6).margin(0.06));
    CHECK(line_in(moved, "There").start == Approx(line_in(before, "There").start + 0.6).margin(0.06));
    if (source != "pasted")
        CHECK(moved.film.cuts.at(0).start == Approx(before.film.cuts[0].start + 0.6).margin(0.06));

    user.key("ctrl+z");
    user.shift(user.on(user.block("You", 1), 1), 0.8);
    const Played slowed = user.played();
    const auto length = [](const director::Step& step) { return step.end - step.start; };
    CHECK(length(line_in(slowed, "You")) == Approx(length(line_in(before, "You")) + 0.8).margin(0.1));
    CHECK(length(line_in(slowed, "There")) == Approx(length(line_in(before, "There"))));

    user.key("ctrl+z");
    user.send(user.move_to(user.lanes(), user.on(user.block("I had", 2), 0.5)) +
              QStringList{"click", "--repeat", "2", "--delay", "40", "1"});
    user.send({"key", "ctrl+a", "type", "--args", "1", "BOB: Sorry, Ada.", "key", "Return"});
    CHECK(lines_of(user.played()) == Words{"You", "Sorry,", "There"});

    user.key("ctrl+z");
    user.drag(user.lanes(), user.on(user.block("You", 1), 0.5), user.on(user.block("There", 1), 0.9));
    CHECK(lines_of(user.played()) == Words{"There", "I", "You"});
    CHECK(line_in(user.played(), "I had").start > line_in(user.played(), "There").end);

    user.key("ctrl+z");
    user.send(user.move_to(user.lanes(), user.on(user.block("I had", 2), 0.5)) + QStringList{"click", "3"});
    user.choose(source == "pasted" ? "Delete" : "Delete this line");
    CHECK(lines_of(user.played()) == Words{"You", "There"});
    CHECK(problems_in(user.played()).empty());
}

TEST_CASE("two beats are swapped with one drag, and all else still happens in order") {
    const auto [name, held, passed] =
        GENERATE(table<const char*, std::string, std::string>({{"kitchen", "accuse", "pace"},
                                                               {"kitchen", "accuse", "out"},
                                                               {"kitchen", "slam", "out"},
                                                               {"chase", "pursue", "trip"},
                                                               {"duel", "disarmed", "end"}}));
    CAPTURE(name, held, passed);
    NoteGiver user(example(name));
    const Played before = user.played();
    user.drag_past(user.block_of(held), passed);
    const Played after = user.played();
    CHECK(user.document().history().count() == 1);
    CHECK(problems_in(after).empty());
    for (std::size_t actor = 0; actor < after.stage.actor_count(); ++actor) {
        Words expected = deeds_of(before, actor);
        for (std::string& id : expected) id = id == held ? passed : id == passed ? held : id;
        Words found = deeds_of(after, actor);
        for (Words* each : {&expected, &found}) std::erase(*each, "blame");  // which its cue moves
        CHECK(found == expected);
    }
    if (std::string(name) != "kitchen") return;
    CHECK(extent_of(after, "rise").start == Approx(2));
    CHECK(after.step("blame").start == Approx(after.step("accuse").start));
    CHECK(after.step("despair").start == Approx(after.step("slam").end + 0.8));
}

TEST_CASE("paths that change places stay where they were drawn, and the planner supplies the walk between") {
    scene::Scene scene = sketch({forward(0, 2.5), line({0, 0, 2.5}, {3, 0, 2.5})});
    scene.cameras = {{.id = "a", .at = {5, 1.5, 0}}};
    scene.shots = {{.id = "one", .camera = "a", .start = scene::Anchor{"s2", 0.5}}};
    scene.keys = {{.id = "k",
                   .of = "ada",
                   .at = scene::Anchor{"s1", 0.5},
                   .part = scene::Part::hips,
                   .offset = Vec3(0, -0.1, 0)}};
    NoteGiver user(scene);
    user.drag_past(user.block_of("s1"), "s2");
    const Played played = user.played();
    REQUIRE(played.steps.size() == 4);
    CHECK(played.steps[0].is_inserted());
    CHECK(played.steps[1].source == "s2");
    CHECK(played.steps[2].is_inserted());
    CHECK(played.steps[3].source == "s1");
    const auto place_at = [&](double time) { return scene::level(played.at(joint::hips, time)); };
    CHECK((place_at(played.film.cuts.at(0).start) - Vec3(1.5, 0, 2.5)).norm() < 0.15);
    CHECK((place_at(*played.key_times.at(0)) - Vec3(0, 0, 1.25)).norm() < 0.15);
    CHECK(*played.key_times[0] > played.steps[3].start);

    user.drag_past(user.block_of("s1"), "s2");
    CHECK(same_take(user.played().take, Played(scene).take));
}

TEST_CASE("a cue that a new order would break is removed, and named") {
    NoteGiver user(example("duel"));
    user.drag_past(user.block_of("parry"), "riposte");
    CHECK(user.played().step("riposte").start < user.played().step("parry").start);
    CHECK(problems_in(user.played()).empty());
    CHECK_THAT(user.status(), Catch::StartsWith("Removed the cue from Ash's strike to Brand's drop"));
}

TEST_CASE("a pause is made longer on the ruler, and shorter again") {
    const auto [name, time] =
        GENERATE(table<const char*, double>({{"kitchen", 1.8}, {"chase", 2.8}, {"duel", 5.23}}));
    CAPTURE(name);
    NoteGiver user(example(name));
    const Played before = user.played();
    user.window->playback().seek(time);
    user.drag_on_the_ruler("ctrl", time, time + 2);
    const Played after = user.played();
    CHECK(problems_in(after).empty());
    CHECK_THAT(user.status(), Catch::StartsWith("Inserted 2.00 s"));
    // A runner who has had to stop takes longer from there.
    const double margin = std::string(name) == "chase" ? 1 : 0.05;
    for (const studio::Extent& old : studio::extents_of(before)) {
        CAPTURE(old.id);
        const bool is_later = old.start > time - 0.02;
        const bool is_cued_to_the_runner = old.id == "pull_up";
        CHECK(
            extent_of(after, old.id).start ==
            Approx(old.start + (is_later ? 2 : 0)).margin(is_later || is_cued_to_the_runner ? margin : 0.05));
    }
    for (std::size_t i = 0; i < before.film.cuts.size(); ++i) {
        const double old = before.film.cuts[i].start;
        CHECK(after.film.cuts.at(i).start == Approx(old + (old > time ? 2 : 0)).margin(margin));
    }
    if (std::string(name) == "chase") return;
    user.drag_on_the_ruler("ctrl", time + 2, time);
    for (const studio::Extent& old : studio::extents_of(before))
        CHECK(extent_of(user.played(), old.id).start == Approx(old.start).margin(0.1));
}

TEST_CASE("time is inserted at the playhead and removed over the loop, and what stays is named") {
    scene::Scene scene = with_bob(sketch({forward(0, 2), moved(forward(0, 2), {3, 0, 0})}), {3, 0, 0});
    scene.actors[0].name = "Ada";
    scene.strokes[1].delay = 5;
    scene.directions = {{.id = "d1", .text = "ADA: There you are.", .at = 6.0}};
    scene.cameras = {{.id = "a", .at = {5, 1.5, 0}}};
    scene.shots = {{.id = "one", .camera = "a"}, {.id = "two", .camera = "a", .start = 5.5}};
    scene.keys = {{.id = "k",
                   .of = "ada",
                   .at = scene::Anchor{"s1", 1},
                   .delay = 4,
                   .part = scene::Part::hips,
                   .offset = Vec3(0, -0.1, 0)}};
    NoteGiver user(scene);
    const Played before = user.played();
    const auto check_shift = [&](double seconds) {
        const Played now = user.played();
        CHECK(now.step("s1").start == 0);
        CHECK(now.step("s2").start == Approx(5 + seconds).margin(0.06));
        CHECK(now.step("d1").start == Approx(6 + seconds).margin(0.06));
        CHECK(now.film.cuts.at(1).start == Approx(5.5 + seconds).margin(0.06));
        CHECK(*now.key_times.at(0) == Approx(*before.key_times[0] + seconds).margin(0.06));
    };
    user.click(user.lanes(), user.on_the_ruler(3.5));
    user.key("ctrl+bracketright");
    check_shift(1);

    user.drag_on_the_ruler("shift", 1, 4);
    user.send(user.move_to(user.lanes(), user.on_the_ruler(2)) + QStringList{"click", "3"});
    user.choose("Remove the loop's time");
    check_shift(1 - (4 - before.step("s1").end));
    CHECK_THAT(user.status(), Catch::EndsWith("The rest is taken up by Ada's walk."));

    user.take_focus();
    user.key("Home");
    user.key("ctrl+bracketleft");
    CHECK(user.status() == "No time was removed: it is taken up by Ada's walk.");
    CHECK(user.document().history().count() == 2);
}

TEST_CASE("the kitchen table is moved a metre with what is on it, and turned") {
    scene::Scene scene = example("kitchen");
    add_prop(scene, "glass", {0.15, 0.75, 0.4});
    NoteGiver user(scene);
    const Played before = user.played();
    user.slide_from_above({-0.28, 0.75, -0.55}, {0, 0, 1});  // clear of the cups and the lamp
    const Played after = user.played();
    CHECK((prop_at(after, "table", 0).mark.at - Vec3(0, 0, 1)).norm() < 0.05);
    CHECK((prop_at(after, "glass", 0).mark.at - Vec3(0.15, 0.75, 1.4)).norm() < 0.05);
    CHECK(problems_in(after).empty());
    for (const std::size_t actor : {0, 1}) CHECK(deeds_of(after, actor) == deeds_of(before, actor));

    const scene::Mark table = prop_at(after, "table", 0).mark;
    const double ring = scene::level(after.stage.set.props[0].size).norm() / 2 + 0.2;
    user.drag(line(table.at + Vec3(0, 0, ring), table.at + Vec3(ring, 0, 0)));
    const scene::Mark turned = prop_at(user.played(), "table", 0).mark;
    REQUIRE(std::abs(scene::wrapped(turned.facing - table.facing)) > 1);
    CHECK(turned.to_local(prop_at(user.played(), "glass", 0).mark.at)
              .isApprox(table.to_local(prop_at(after, "glass", 0).mark.at), 0.01));
}

TEST_CASE("a chair takes along its sitter and the ink that ends on them, and of later paths only a start") {
    scene::Scene scene =
        sketch({line({0, 0, 0}, {2, 0, 0}), scene::Curve(line({2, 0, 0.5}, {2, 0, 4})).samples(0.1),
                line({2, 0, 4}, {-1, 0, 4}), line(Vec3(-1, 0, 4) + head, {-2, 1.2, 1})});
    add_prop(scene, "chair", {2, 0, 0});
    add_prop(scene, "chair", {-2, 0, 1});
    scene.actors.push_back({.id = "bob", .at = {-2, 0, 1}, .starts = {.on = "chair2"}});
    scene.strokes[3].target = "bob";
    NoteGiver user(scene);
    const Played before = user.played();
    REQUIRE(before.tree.readings[0].label == "walk, sit");
    user.slide_from_above({2.19, 0.9, -0.2}, {1, 0, 0});
    REQUIRE(user.document().selection() == "chair");
    const scene::Scene& edited = user.document().scene();
    CHECK(edited.strokes[1].points.front().x() == Approx(3).margin(0.15));
    CHECK(edited.strokes[1].points.back() == Vec3(2, 0, 4));
    CHECK(edited.strokes[2].points == scene.strokes[2].points);

    user.slide_from_above({-2.19, 0.9, 0.8}, {-1, 0, 0});
    REQUIRE(user.document().selection() == "chair2");
    const Played after = user.played();
    CHECK(after.at(joint::hips, 0, 1).x() == Approx(-3).margin(0.15));
    CHECK(user.document().scene().strokes[3].points.back().x() == Approx(-3).margin(0.15));
    CHECK(deeds(after) == deeds(before));
    CHECK(problems_in(after).empty());
}

TEST_CASE("a chair that is put at the end of a walk does not make it a sitting down") {
    scene::Scene scene = sketch({forward(0, 3)});
    add_prop(scene, "chair", {2, 0, 3});
    NoteGiver user(scene);
    user.slide_from_above({2, 0.45, 3}, {-2, 0, 0});
    REQUIRE(user.document().scene().props[0].at.x() == Approx(0).margin(0.15));
    CHECK(user.played().tree.readings[0].label == "walk");
}

TEST_CASE("a third person is added, who enters late") {
    const auto [name, place] = GENERATE(
        table<const char*, Vec3>({{"kitchen", {-2, 0, 1.7}}, {"chase", {8, 0, -2}}, {"duel", {3, 0, -2}}}));
    CAPTURE(name);
    NoteGiver user(example(name));
    const Played before = user.played();
    const std::size_t newcomer = before.stage.actor_count();
    user.window->playback().seek(12);
    user.send({"key", "7", "key", "shift+f", "key", "a"});
    user.click(place);
    user.right_click(place + Vec3(0, 1, 0));
    user.choose("Enters now");
    const Played after = user.played();
    CHECK(after.take.presence(newcomer).enters == Approx(12).margin(0.06));
    CHECK(problems_in(after).empty());
    for (const studio::Extent& old : studio::extents_of(before))
        CHECK(extent_of(after, old.id).start == Approx(old.start).margin(0.05));
}

TEST_CASE("deleting says what else went") {
    NoteGiver user(example("kitchen"));
    user.click(user.lanes(), user.on(user.block_of("pace"), 0.5));
    user.key("Delete");
    CHECK(user.status() ==
          "Deleted Tom's walk, and also Tom's point, Tom's second walk and the cue from Tom's "
          "point to Tom's line “You had no right!”.");
}

TEST_CASE("the shot that a camera command makes is the one selected") {
    NoteGiver user(ada_walks_by_bob());
    for (const auto& [time, key] : {std::pair(0.0, "n"), {2.0, "shift+s"}}) {
        user.window->playback().seek(time);
        user.key(key);
        CHECK(user.document().selection() == user.document().scene().shots.back().id);
    }
    user.window->playback().seek(1);
    user.press("Camera");
    user.choose("Cut here to");
    user.choose("Camera 1");
    REQUIRE(user.document().scene().shots.size() == 3);
    CHECK(user.document().selection() == user.document().scene().shots[1].id);
}
