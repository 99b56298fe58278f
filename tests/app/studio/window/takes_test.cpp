// Keeping, comparing and switching takes, and saving what was typed into a file.
#include "scene/takes.h"

#include <QInputDialog>
#include <QStatusBar>

#include "director/load/scene_paths.h"
#include "tests/app/studio/window/user.h"

using namespace cueline;
using namespace cueline::test;

namespace {

struct Comparer : User {
    using User::User;

    /// Types into the box that `act` brings up.
    template <class Act>
    void give_name(const QString& name, Act act) {
        bool is_given = false;
        QTimer watcher;
        QObject::connect(&watcher, &QTimer::timeout, [&] {
            const auto* box = qobject_cast<QInputDialog*>(QApplication::activeModalWidget());
            if (box == nullptr || !box->isVisible()) return;
            watcher.stop();
            QObject::connect(box, &QDialog::accepted, [&] { is_given = true; });
            QProcess::startDetached("xdotool", {"windowfocus", "--sync", QString::number(box->winId()),
                                                "sleep", "0.5", "type", name + "\r"});
        });
        watcher.start(100);
        act();
        REQUIRE(eventually([&] { return is_given; }));
        take_focus();
    }

    void from_the_menu(const QStringList& texts) {
        key("alt+a");
        for (const QString& text : texts) choose(text);
    }

    bool sees(const QString& text) {
        return std::ranges::any_of(window->findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->isVisible() && label->text() == text;
        });
    }

    void remove(const std::string& id) {
        document().select(id);
        key("Delete");
    }

    const director::Take& other_take() { return window->comparison().view().state().performance->take; }
};

}  // namespace

TEST_CASE("one key compares with the scene as it was opened, in step and from the same view", "[scaled]") {
    Comparer user(example("kitchen"));
    const Played first = user.played();
    const double distance = user.window->viewport().camera().distance;
    user.remove("slam");
    const scene::Scene work = user.document().scene();
    REQUIRE(user.played().take.duration() < first.take.duration());

    user.key("backslash");
    const studio::TakeView& view = user.window->comparison().view();
    const studio::Viewport& viewport = user.window->viewport();
    REQUIRE(eventually([&] { return view.isValid(); }));
    CHECK(user.sees("Now"));
    CHECK(user.sees("As it was opened"));
    CHECK(same_take(user.other_take(), first.take));
    CHECK(user.document().scene() == work);
    CHECK(std::abs(view.width() - viewport.width()) <= 1);

    user.key("End");
    CHECK(view.exposure().time == first.take.duration());
    const double yaw = viewport.camera().yaw;
    user.send(user.move_to(view, {100, 100}) + QStringList{"mousedown", "2"} +
              user.move_to(view, {160, 100}) + QStringList{"mouseup", "2"});
    CHECK(viewport.camera().yaw < yaw - 0.2);
    CHECK(view.exposure().camera.eye() == viewport.camera().eye());

    user.press("Switch to this");
    CHECK(same_take(user.played().take, first.take));
    CHECK(user.sees("Now: As opened"));
    CHECK(user.sees("Take 2"));
    CHECK(same_take(user.other_take(), Played(work).take));

    user.key("ctrl+z");
    CHECK(user.document().scene() == work);
    CHECK_FALSE(view.isVisible());
    CHECK(user.window->playback().duration() == Played(work).take.duration());
    CHECK(viewport.camera().distance == Approx(distance).epsilon(0.01));
}

TEST_CASE("takes are kept, switched, renamed and deleted, and all of it undoes") {
    Comparer user;
    const scene::Scene opened = user.document().scene();
    const Played first = user.played();
    user.give_name("Wide & <b>", [&] { user.key("ctrl+t"); });
    user.give_name("Wide & <b>", [&] { user.key("ctrl+t"); });
    CHECK(user.window->statusBar()->currentMessage().contains("already"));
    user.remove("jump");
    const Played second = user.played();

    user.from_the_menu({"Switch to", "Wide & <b>"});
    CHECK(same_take(user.played().take, first.take));
    CHECK(user.window->windowTitle().contains("Wide & <b>"));
    user.from_the_menu({"Compare with “Take 2”"});
    CHECK(same_take(user.other_take(), second.take));
    user.give_name("No jump", [&] { user.from_the_menu({"Rename", "Take 2"}); });
    CHECK(user.sees("No jump"));

    const TemporaryFolder folder;
    user.choose_file("ctrl+s", folder.path / "both.cueline");
    const scene::Scene saved = scene::load_scene(folder.path / "both.cueline").scene;
    CHECK(same_take(Played(*saved.takes.at(0).scene).take, second.take));

    user.from_the_menu({"Delete", "No jump"});
    CHECK(user.document().scene().takes.empty());
    CHECK_FALSE(user.window->comparison().view().isVisible());
    for (int i = 0; i < 5; ++i) user.key("ctrl+z");
    CHECK(user.document().scene() == opened);
}

TEST_CASE("saving keeps a file's comments, and asks nothing") {
    const TemporaryFolder folder;
    const std::filesystem::path file = folder.path / "typed.cueline";
    scene::write_file(file, R"(// Act two.
        {"cueline": 1, "actors": [
          {"id": "ada", "at": [0, 0, 0]}, // the lead
          {"id": "bob", "at": [2, 0, 0]} /* perhaps */ ]})");
    Comparer user;
    user.window->open(file);
    user.remove("bob");
    user.key("ctrl+s");
    const std::string text = scene::read_text(file);
    CHECK(text.starts_with("// Act two.\n{"));
    CHECK(contains(text, "} // the lead\n    // About \"bob\", which was deleted:\n    /* perhaps */\n"));
    user.key("ctrl+s");
    CHECK(scene::read_text(file) == text);
}

TEST_CASE("the files of a kept take are rebased and collected with the rest", "[history]") {
    const TemporaryFolder folder;
    for (const char* each : {"old", "new"}) std::filesystem::create_directory(folder.path / each);
    scene::write_file(folder.path / "old/my.rules", scene::read_text(source_dir() / "grammar/sketch.rules"));
    scene::Scene scene{.rules = "my.rules", .actions = {"gone.action"}, .folder = folder.path / "old"};
    keep_take(scene, "First");
    scene.rules.reset();
    scene.actions.clear();

    director::rebase(scene, folder.path / "new");
    CHECK(scene.takes[0].scene->rules == "../old/my.rules");
    const director::Collected collected =
        director::collect_files(scene, folder.path / "new/a.cueline", director::Assets::in_process());
    CHECK(collected.copied == 1);
    CHECK(collected.missing == std::vector<std::string>{"../old/gone.action"});
    CHECK(scene.takes[0].scene->rules == "a_files/my.rules");
}
