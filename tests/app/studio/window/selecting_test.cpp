// Several things at once, the clipboard, typed places and the plan view.
#include <QClipboard>
#include <QListWidget>
#include <QStatusBar>
#include <set>

#include "scene/polygon.h"
#include "tests/app/studio/window/editor.h"

using namespace cueline;
using namespace cueline::test;

namespace {

using Ids = std::set<std::string>;

/// Ada walks along Z in a room that has a table with a glass on it. A crowd and a camera are outside.
scene::Scene dining_room() {
    scene::Scene scene = sketch({forward(0, 3)});
    scene.rooms = {room("hall", -4, -2, 4, 5)};
    add_prop(scene, "table", {2, 0, 1});
    add_prop(scene, "glass", {2.45, 0.75, 1});
    scene.crowds = {{.id = "mob", .outline = room("", 5, 0, 7, 2).outline, .count = 2}};
    scene.cameras = {{.id = "lens", .at = {-5.5, 1.5, 1}, .look_at = Vec3(0, 1.5, 1)}};
    return scene;
}

struct Arranger : Editor {
    explicit Arranger(const scene::Scene& scene) : Editor(scene) {
        send({"key", "7", "key", "shift+f", "key", "v"});
    }

    void click_holding(const QString& key, const QStringList& move) {
        send(QStringList{"keydown", key} + move + QStringList{"click", "1", "keyup", key});
    }

    Ids selected() {
        const Words ids = document().all_selected();
        return {ids.begin(), ids.end()};
    }

    QString status() { return window->statusBar()->currentMessage(); }

    void type_in(const QString& label, const QString& text) {
        REQUIRE(window->inspector().editor_of(label) != nullptr);
        scroll_to(*window->inspector().editor_of(label));
        fill_in(label, text);
    }
};

bool is_about(const Vec3& place, const Vec3& wanted) {
    return (place - wanted).norm() < 0.08;
}

}  // namespace

TEST_CASE("things of any kind are selected by clicks or a box, and move and go together", "[selecting]") {
    const scene::Scene first = dining_room();
    Arranger user(first);
    user.click(Vec3(1.5, 0.75, 1));
    user.click_holding("shift", user.move_to(first.props[1].at));
    user.click_holding("ctrl", user.move_to(Vec3(0, 1, 0)));
    user.click_holding("shift", user.move_to(first.cameras[0].at));
    user.click_holding("shift", user.move_to(Vec3(6, 0, 1)));
    CHECK(user.selected() == Ids{"table", "glass", "ada", "lens", "mob"});
    user.click_holding("ctrl", user.move_to(Vec3(6, 0, 1)));
    CHECK(!user.selected().contains("mob"));

    user.drag(line({-1, 0, -1}, {3.2, 0, 4}));
    REQUIRE(user.selected() == Ids{"table", "glass", "ada", "s1"});
    user.drag(line({1.5, 0, 1}, {0.5, 0, 2}));
    const Played played = cleanly(user.document().scene());
    CHECK(is_about(prop_at(played, "table").mark.at, {1, 0, 2}));
    CHECK(is_about(prop_at(played, "glass").mark.at, {1.45, 0.75, 2}));
    CHECK(is_about(played.stage.cast[0].mark.at, {-1, 0, 1}));
    CHECK(is_about(played.endings[0].mark.at, {-1, 0, 4}));
    CHECK(user.document().history().count() == 1);

    // A room is held by a wall, and keeps everything on the grid.
    user.key("ctrl+z");
    user.key("ctrl+a");
    user.drag(line({-2, 0, -2}, {-1.1, 0, -2}));
    CHECK(user.document().scene().rooms[0].outline == room("", -3, -2, 5, 5).outline);
    CHECK(user.document().scene().crowds[0].outline == room("", 6, 0, 8, 2).outline);
    CHECK(user.document().scene().cameras[0].at == Vec3(-4.5, 1.5, 1));
    CHECK(is_about(user.played().endings[0].mark.at, {1, 0, 3}));

    user.key("Delete");
    CHECK(user.played().stage.cast.empty());
    CHECK(user.played().stage.set.empty());
    user.key("ctrl+z");
    user.key("ctrl+z");
    CHECK(user.document().scene() == first);
}

TEST_CASE("actors who are selected with other things still go together", "[selecting]") {
    scene::Scene scene = with_bob(sketch({}), {1.5, 0, 0});
    scene.rooms = {room("hall", -3, -2, 5, 5)};
    add_prop(scene, "crate", {3.5, 0, 0});
    Arranger user(scene);
    user.send({"key", "ctrl+a", "key", "m"});
    user.drag(forward(0, 3));
    CHECK((cleanly(user.document().scene()).endings[1].mark.at - Vec3(1.5, 0, 3)).norm() < 0.25);
}

TEST_CASE("an actor is duplicated, cut, and pasted into another scene, with all that they do",
          "[selecting]") {
    scene::Scene scene = dining_room();
    scene.actors[0].name = "Ada";
    scene.directions = {{.id = "d1", .text = "ADA: Hello."}};
    scene.keys = {{.id = "k1",
                   .of = "ada",
                   .at = scene::Anchor{"s1", 0.5},
                   .part = scene::Part::head,
                   .offset = Vec3(0, 0, 0.1)}};
    Arranger user(scene);
    user.click(Vec3(0, 1, 0));
    user.key("ctrl+d");
    const Played twins = cleanly(user.document().scene());
    CHECK(twins.stage.cast[1].name == "Ada 2");
    CHECK(is_about(twins.endings[1].mark.at - twins.stage.cast[1].mark.at, {0, 0, 3}));
    CHECK(twins.step("d2").actor == 1U);
    CHECK(twins.key_times.at(1).has_value());
    CHECK(user.status() == "Added 1 actor, 1 stroke, 1 direction and 1 key.");

    user.key("ctrl+x");
    CHECK(user.played().steps.size() == Played(scene).steps.size());
    user.document().reset({});
    user.key("ctrl+v");
    CHECK(cleanly(user.document().scene()).actions() == Words{"walk", "say"});

    const scene::Scene before = user.document().scene();
    for (const char* junk : {"", "milk, eggs", R"({"cueline": 1, "actors": [{"id": "x"}]})"}) {
        QApplication::clipboard()->setText(junk);
        user.window->statusBar()->clearMessage();
        user.key("ctrl+v");
        CHECK(user.status().startsWith("Nothing was pasted, since the clipboard holds no part of a scene"));
        CHECK(user.document().scene() == before);
    }
}

TEST_CASE("blocks on the timeline join the selection", "[selecting]") {
    scene::Scene scene = sketch({forward(0, 3)});
    scene.directions = {{.id = "d1", .text = "wave"}, {.id = "d2", .text = "nod"}};
    Arranger user(scene);
    user.click(user.lanes(), user.on(user.block("wave", 1), 0.5));
    user.click_holding("shift", user.move_to(user.lanes(), user.on(user.block("walk", 1), 0.5)));
    user.click_holding("ctrl", user.move_to(user.lanes(), user.on(user.block("nod", 1), 0.5)));
    user.click_holding("ctrl", user.move_to(user.lanes(), user.on(user.block("walk", 1), 0.5)));
    REQUIRE(user.selected() == Ids{"d1", "d2"});
    user.key("ctrl+d");
    CHECK(user.played().actions() == Words{"walk", "wave", "nod", "wave", "nod"});
}

TEST_CASE("what is copied in one running studio is pasted in another", "[selecting]") {
    User user(scene::Scene{});
    QProcess other;
    other.start(QApplication::applicationDirPath() + "/cueline-studio",
                {QString::fromStdString((source_dir() / "examples/kitchen.cueline").string())});
    REQUIRE(other.waitForStarted());
    user.send({"search", "--sync", "--onlyvisible", "--all", "--pid", QString::number(other.processId()),
               "--name", "kitchen", "windowfocus", "--sync", "sleep", "2", "key", "ctrl+a", "key", "ctrl+c"});
    REQUIRE(eventually([] { return QApplication::clipboard()->text().contains("I sold the boat"); }));
    user.take_focus();
    user.key("ctrl+v");
    REQUIRE(eventually([&] { return !user.document().scene().actors.empty(); }));
    CHECK(user.played().actions() == Played(example("kitchen")).actions());
    other.kill();
    other.waitForFinished();
}

TEST_CASE("places are typed, and a bad place gets a warning", "[selecting]") {
    scene::Scene scene = dining_room();
    scene.strokes[0].points = wave_from(left_hand);
    scene.rooms.push_back(room("porch", -4, 5, 0, 7));
    Arranger user(scene);
    const auto has_warning = [&](scene::Code code) {
        return std::ranges::count(user.document().performance().diagnostics, code, &scene::Diagnostic::code) >
               0;
    };
    user.click(Vec3(0, 1, 0));
    user.type_in("X (m)", "1.7");
    user.type_in("Z (m)", "1");
    CHECK(has_warning(scene::Code::actor_in_furniture));
    user.type_in("Z (m)", "-1");
    user.type_in("Facing (°)", "90");
    const Played turned = cleanly(user.document().scene());
    CHECK(is_about(turned.endings[0].mark.at, {1.7, 0, -1}));
    CHECK(turned.yaw(joint::hips, 0) == Approx(pi / 2).margin(0.1));
    CHECK(turned.step("s1").action == "wave");

    user.click(Vec3(1.5, 0.75, 1));
    user.type_in("Facing (°)", "22,5");
    user.type_in("X (m)", "-2");
    CHECK(prop_at(user.played(), "table").mark.at == Vec3(-2, 0, 1));
    CHECK(prop_at(user.played(), "table").mark.facing == Approx(radians(22.5)));

    user.click(scene.cameras[0].at);
    user.type_in("Facing (°)", "180");
    user.type_in("Tilt (°)", "-30");
    const director::Viewpoint view = viewpoint(user.played(), 0, 0);
    CHECK((view.target - view.eye).normalized().isApprox(Vec3(0, -0.5, -std::sqrt(0.75)), 0.01));

    user.click(Vec3(-2, 0, 6));
    user.type_in("Width (m)", "2.25");
    user.type_in("Z (m)", "4");
    CHECK(user.played().stage.set.rooms[1].outline == room("", -4, 4, -1.75, 6).outline);
    CHECK(has_warning(scene::Code::rooms_overlap));

    user.click(Vec3(6, 0, 1));
    user.type_in("X (m)", "10");
    user.type_in("Depth (m)", "4");
    const Played apart = user.played();
    CHECK(scene::encloses(room("", 10, 0, 12, 4).outline, apart.take.hips(scene::ActorId(1), 0)));
}

TEST_CASE("the plan view has no perspective, and is left by orbiting", "[selecting]") {
    scene::Scene scene = dining_room();
    scene.strokes.clear();
    add_prop(scene, "block", {-3, 0, 4}).size = Vec3(0.4, 9, 0.4);
    scene.props.back().color = scene::Color{0xff, 0, 0};
    Arranger user(scene);
    studio::Viewport& viewport = user.window->viewport();
    const auto is_red_at = [&](const Vec3& place) {
        const scene::Vec2 pixel = viewport.camera().project(place) * viewport.devicePixelRatioF();
        const QColor color = viewport.grabFramebuffer().pixelColor(int(pixel.x()), int(pixel.y()));
        return color.red() > color.green() + 100;
    };
    CHECK(viewport.camera().project({-3, 9, 4}).isApprox(viewport.camera().project({-3, 0, 4})));
    CHECK(is_red_at({-3, 0, 4}));
    CHECK(!is_red_at({-3.35, 0, 4}));

    user.key("m");
    user.drag(line({0, 0, 0}, {-2, 0, 2}));
    CHECK(is_about(cleanly(user.document().scene()).endings[0].mark.at, {-2, 0, 2}));
    CHECK(viewport.labels().text_of_label(0) == "ada · walk");
    user.drag(line(scene.cameras[0].at, {-5.5, 1.5, 3}));
    CHECK(is_about(user.played().film.cameras[0].move.back(), {-5.5, 1.5, 3}));

    // So near that the top of the block is behind where a lens would be.
    const scene::Vec2 pixel = viewport.camera().project({-3, 0, 4});
    user.send(user.move_to(Vec3(-3, 0, 4)) + QStringList{"click", "--repeat", "12", "--delay", "5", "4"});
    REQUIRE(viewport.camera().eye().y() < 9);
    CHECK((viewport.camera().project({-3, 0, 4}) - pixel).norm() < 6);
    CHECK(is_red_at({-3, 0, 4}));
    user.key("v");
    user.drag(line({-3, 0, 4}, {-2.7, 0, 3.8}));
    CHECK(is_about(prop_at(user.played(), "block").mark.at, {-2.7, 0, 3.8}));

    const Vec3 focus = viewport.camera().focus;
    user.send({"keydown", "shift"});
    user.send(user.move_to(viewport, {200, 200}) + QStringList{"mousedown", "2"} +
              user.move_to(viewport, {300, 200}) + QStringList{"mouseup", "2", "keyup", "shift"});
    CHECK(is_about(viewport.camera().focus,
                   focus - 100 * viewport.camera().metres_per_pixel(focus) * Vec3::UnitX()));
    REQUIRE(viewport.camera().is_orthographic);
    user.drag(line({-2.7, 0, 3.8}, {-2.7, 0, 3.5}), "2");
    CHECK(!viewport.camera().is_orthographic);
}

TEST_CASE("a role, traits and a voice are chosen in the inspector", "[selecting]") {
    scene::Scene scene = sketch({});
    scene.actors[0].traits = {"doctor"};
    scene.duration = 8;
    scene.directions = {{.id = "d1", .text = "go forward 4 metres"},
                        {.id = "d2", .text = "say 'well, hello there'"}};
    Arranger user(scene);
    user.click(Vec3(0, 1, 0));
    const auto actor = [&] { return user.document().scene().actors[0]; };
    const auto length_of_line = [&] {
        const Played played = user.played();
        return played.step("d2").end - played.step("d2").start;
    };

    auto* traits = qobject_cast<QListWidget*>(user.window->inspector().editor_of("Traits"));
    REQUIRE(traits != nullptr);
    user.scroll_to(*traits);
    const QRect hurried = traits->visualItemRect(traits->findItems("hurried", Qt::MatchExactly).at(0));
    user.click(*traits->viewport(), QPointF(hurried.left() + 10, hurried.center().y()));
    CHECK(actor().traits == Words{"doctor", "hurried"});
    CHECK(user.played().step("d1").action == "run");

    const double natural = length_of_line();
    user.pick("Voice", "man, Scottish (awb)");
    user.type_in("Rate (×)", "2");
    user.type_in("Pitch (×)", "1.2");
    user.type_in("Volume (×)", "0.5");
    CHECK(actor().voice == scene::Voice{"awb", 2, 1.2, 0.5});
    CHECK(length_of_line() < 0.75 * natural);

    user.pick("Role", "person");
    CHECK(actor().role == "person");
    const std::filesystem::path file = user.home.path / "clapper.role";
    scene::write_file(file, R"({"duties": {"applaud": {"do": ["clap"]}}})");
    const QWidget& roles = *user.window->inspector().editor_of("Role");
    user.click(roles, roles.rect().center());
    user.key("End");
    user.choose_file("Return", file, [&] { return actor().role != "person"; });
    CHECK(user.played().step("role").action == "clap");
}
