#include <QCheckBox>

#include "tests/app/studio/window/user.h"

using namespace cueline;
using namespace cueline::test;

TEST_CASE("the meeting is drawn from an empty stage, played, saved and opened again", "[scaled]") {
    const TemporaryFolder folder;
    User user;
    CHECK(user.played().actions() == Words{"turn", "jump", "walk"});
    user.key("ctrl+n");
    REQUIRE(user.document().scene().actors.empty());

    const Vec3 ada(-1.7, 0, 0);
    const Vec3 landing(-0.2, 0, 0);
    const Vec3 bob(2.4, 0, 0);
    const Vec3 arrival(0.6, 0, 0);
    user.press("Actor");
    user.drag(line(ada, landing));
    user.drag(line(bob, arrival));
    user.press("Motion pen");
    const Points loop = ring(ada + Vec3(0, 0.9, 0), 0.7, 335);
    user.drag(loop);
    user.send({"keydown", "shift"});
    user.drag(traced(
        16, [&](double u) -> Vec3 { return ada + u * (landing - ada) + Vec3(0, 1.8 * u * (1 - u), 0); }));
    user.send({"keyup", "shift"});
    user.drag(line(bob, arrival));
    user.press("Cue pen");
    user.drag(line(loop.back(), ada));
    user.drag({ada, {0.3, 0, 1.2}, bob});
    user.drag({landing, {0.2, 0, 0.4}, arrival});

    const Played drawn = user.played();
    REQUIRE(drawn.actions() == Words{"turn", "jump", "walk"});
    REQUIRE(drawn.cues.size() == 3);
    CHECK(drawn.diagnostics.empty());
    CHECK(drawn.steps[0].end == Approx(drawn.steps[1].start).margin(1.0 / 30));
    CHECK(drawn.steps[1].start == Approx(drawn.steps[2].start).margin(1.0 / 30));
    CHECK(drawn.steps[1].end == Approx(drawn.steps[2].end).margin(1.0 / 30));
    CHECK((drawn.endings[0].mark.at - landing).norm() < 0.06);
    CHECK(most(drawn.track(joint::hips, 1)) == Approx(0.965 + 0.43).margin(0.05));

    // At the end of the playing, Bob's colour is where the walk ends, and was not before.
    studio::Viewport& viewport = user.window->viewport();
    const auto is_blue_at_arrival = [&] {
        const scene::Vec2 pixel =
            viewport.camera().project(arrival + Vec3(0, 1.3, 0)) * viewport.devicePixelRatioF();
        const QColor color = viewport.grabFramebuffer().pixelColor(int(pixel.x()), int(pixel.y()));
        return color.blue() > 1.8 * color.red();
    };
    user.key("Home");
    CHECK_FALSE(is_blue_at_arrival());
    user.key("space");
    REQUIRE(eventually([&] { return user.window->playback().time() == drawn.take.duration(); }));
    CHECK(is_blue_at_arrival());

    const auto file = folder.path / "drawn.cueline";
    user.choose_file("ctrl+s", file);
    CHECK(user.document().history().isClean());
    user.key("ctrl+n");
    REQUIRE(user.document().scene().strokes.empty());
    user.choose_file("ctrl+o", file);
    CHECK(same_take(user.document().performance().take, drawn.take));
}

TEST_CASE("selecting, moving, relabelling and deleting, and undoing it all", "[scaled]") {
    User user;
    const std::string original = scene::write_scene(user.document().scene());
    const studio::Viewport& viewport = user.window->viewport();
    const QTreeView& tree = user.window->tree_panel();

    user.press("Select");
    user.click({1.5, 0, 0.12});
    user.press("Parse tree");
    CHECK(tree.currentIndex().data() == "walk");
    const QModelIndex ada = tree.currentIndex().parent().siblingAtRow(0);
    user.click(*tree.viewport(), tree.visualRect(tree.model()->index(1, 0, ada)).center());
    CHECK(user.document().selection() == "jump");

    user.drag(line({2.5, 1.2, 0}, {2.5, 1.2, -1}));
    CHECK((user.document().scene().actors[1].at - Vec3(2.5, 0, -1)).norm() < 0.1);
    const Vec3 bob = user.document().scene().actors[1].at;
    user.drag(line(bob + Vec3(0.58, 0, 0), bob + Vec3(0, 0, 0.58)));
    CHECK(std::abs(user.document().scene().actors[1].facing) > 165);
    CHECK(user.document().history().count() == 2);

    user.click(viewport, viewport.labels().box_of(4)->center());
    CHECK(user.document().scene().strokes[4].mode == scene::CueMode::after);
    user.click(viewport, viewport.labels().box_of(2)->center());
    const auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    REQUIRE(menu != nullptr);
    const std::string offered = menu->actions().front()->text().toStdString();
    user.click(*menu, menu->actionGeometry(menu->actions().front()).center());
    CHECK(user.played().step("walk").action == offered);

    user.take_focus();
    user.key("Delete");
    CHECK(user.document().scene().strokes.size() == 3);
    for (int i = 0; i < 5; ++i) user.key("ctrl+z");
    CHECK(scene::write_scene(user.document().scene()) == original);
    user.key("ctrl+shift+z");
    CHECK(user.document().scene().actors[1].at == bob);
}

TEST_CASE("a set is built, and a path through its door opens that, unless it is locked") {
    User user;
    user.key("ctrl+n");
    user.click({-1.5, 0, 0});
    user.press("Room");
    user.drag(line({-2.5, 0, -2}, {0, 0, 1.5}));
    user.drag(line({0, 0, -2}, {2.5, 0, 1.5}));
    user.press("Prop");
    user.choose("door");
    user.click({0.1, 0, 0});
    user.press("Motion pen");
    user.drag(line({-1.5, 0, 0}, {1.8, 0, 0}));
    CHECK(std::ranges::count(user.played().actions(), "open") == 1);
    CHECK(user.played().diagnostics.empty());

    user.right_click({0, 1.5, 0});
    user.choose("locked");
    CHECK(scene::has_errors(user.played().diagnostics));
}

TEST_CASE("a take is exported, comes back as a character with a clip, and is still there on reopening") {
    const TemporaryFolder folder;
    User user;
    user.choose_file("ctrl+e", folder.path / "both.glb", [&] { return exists(folder.path / "both.glb"); });
    user.key("ctrl+n");
    scene::write_file(folder.path / "broken.fbx", "Kaydara FBX Binary  ");
    CHECK(user.drop(folder.path / "broken.fbx", {1, 0, 0}).contains("broken.fbx: cannot be read"));
    CHECK(user.drop(folder.path / "both.glb", {1, 0, 0}).contains("Clips: 1"));
    REQUIRE(user.document().scene().actors.size() == 1);
    CHECK((user.document().scene().actors[0].at - Vec3(1, 0, 0)).norm() < 0.05);

    user.right_click({1, 1, 0});
    user.choose("Play a clip here");
    user.choose("take");
    user.take_focus();
    user.choose_file("ctrl+s", folder.path / "cast.cueline");
    const scene::Scene reopened = scene::load_scene(folder.path / "cast.cueline").scene;
    CHECK(reopened.actors[0].model == "both.glb");
    CHECK(Played(reopened).actions() == Words{"clip"});
    CHECK(Played(reopened).take.body(0).skin != nullptr);
}

TEST_CASE("the export for a game has the choices that are ticked") {
    const TemporaryFolder folder;
    User user;
    QTimer watcher;
    QObject::connect(&watcher, &QTimer::timeout, [&] {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (dialog == nullptr || !dialog->isVisible()) return;
        watcher.stop();
        for (QCheckBox* box : dialog->findChildren<QCheckBox*>())
            box->click();  // but for one that is disabled
        dialog->accept();
    });
    watcher.start(100);
    user.choose_file("ctrl+shift+e", folder.path / "game.gltf",
                     [&] { return exists(folder.path / "game.gltf"); });
    const std::string text = scene::read_text(folder.path / "game.gltf");
    CHECK((contains(text, "_Root") && !contains(text, "meshes")));
}

TEST_CASE("the slice decides which floor of a level is drawn on") {
    User user;
    user.window->open(source_dir() / "examples/loft.cueline");
    user.key("7");
    user.key("a");
    user.click({-1, 0, 2});
    CHECK(user.document().scene().actors.at(1).at.y() == 0);
    for (int i = 0; i < 4; ++i) user.key("Prior");
    user.click({-1, 2.7, -2});
    CHECK(user.document().scene().actors.at(2).at.y() == Approx(2.7));
}

TEST_CASE("clicks lay waypoints, and the middle button orbits") {
    User user;
    user.key("ctrl+n");
    user.click({0, 0, 0});
    user.key("m");
    for (const Vec3& place : {Vec3(0, 0, 0), Vec3(1.5, 0, 0.5), Vec3(2, 0, -1)}) user.click(place);
    CHECK(user.played().actions() == Words{"walk"});
    CHECK((user.played().endings[0].mark.at - Vec3(2, 0, -1)).norm() < 0.05);
    CHECK(user.document().history().count() == 2);

    const double yaw = user.window->viewport().camera().yaw;
    user.drag(line({0, 1, 0}, {1, 1, 0}), "2");
    CHECK(user.window->viewport().camera().yaw < yaw - 0.3);
}

TEST_CASE("a direction is typed at the playhead, and can be undone; a stroke takes a role over") {
    User user;
    user.window->open(source_dir() / "examples/bar.cueline");
    user.key("7");
    user.window->playback().seek(30);
    user.key("t");
    for (const char* text : {"Cleo, juggle", "Cleo, turn around"}) {
        user.key("ctrl+a");
        user.send({"type", "--args", "1", text});
        user.key("Return");
    }
    REQUIRE(user.document().scene().directions.size() == 1);
    CHECK(user.document().scene().directions[0].at == scene::Moment(30.0));
    user.key("Escape");
    user.key("ctrl+z");
    CHECK(user.document().scene().directions.empty());

    user.window->playback().seek(30);
    user.drag(line({-3.9, 0, -0.92}, {-2, 0, 2}));
    REQUIRE(user.document().scene().strokes.at(0).when);
    CHECK(user.played().step("s1").start == Approx(31.5).margin(1.6));
}

TEST_CASE("a stroke that is made while the drawing is hidden shows it again") {
    User user(sketch({}));
    const auto is_labelled = [&] { return user.window->viewport().labels().box_of(0).has_value(); };
    user.key("7");
    user.key("h");
    user.drag(line({0, 0, 0}, {0.8, 0, 0}));
    REQUIRE(user.document().scene().strokes.size() == 1);
    CHECK(is_labelled());

    // The menu's tick has followed, so one press hides it.
    user.key("h");
    CHECK(!is_labelled());
    user.key("ctrl+z");
    user.key("ctrl+y");
    CHECK(!is_labelled());
}

TEST_CASE("a cup drawn on a face is a mood, whatever is behind the head") {
    User user({.actors = {{.id = "ada", .at = {0, 0, 0}}},
               .props = {{.id = "wall", .kind = "block", .at = {0, 0, -1}, .size = Vec3(3, 2.5, 0.3)}}});
    user.key("1");
    user.key("shift+f");
    user.press("Motion pen");
    user.drag(
        traced(10, [](double u) -> Vec3 { return {0.16 * (u - 0.5), 1.64 - 0.24 * u * (1 - u), 0.1}; }));
    CHECK(user.played().actions() == Words{"happy"});
}
