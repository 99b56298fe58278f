// That no work is lost, and that the window is as it was left.
#include <QDockWidget>
#include <QMenuBar>
#include <QProgressDialog>
#include <QStatusBar>

#include "app/studio/long_work.h"
#include "tests/app/studio/window/user.h"

using namespace cueline;
using namespace cueline::test;

namespace {

std::vector<std::filesystem::path> autosaves(const User& user) {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(user.home.path)) {
        if (entry.path().extension() == ".cueline" && !entry.path().filename().string().starts_with('.'))
            files.push_back(entry.path());
    }
    return files;
}

void drag_bob(User& user) {
    user.key("v");
    user.drag(line({2.5, 1.2, 0}, {2.5, 1.2, -1}));
}

/// Throws from the first event of that type that its parent gets.
class Saboteur : public QObject {
public:
    Saboteur(QObject& parent, QEvent::Type type) : QObject(&parent), type_(type) {
        parent.installEventFilter(this);
    }

    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() != type_) return false;
        parent()->removeEventFilter(this);
        throw std::logic_error(fmt::format("event {}", int(type_)));
    }

private:
    QEvent::Type type_;
};

/// Throws whenever it is drawn.
class BrokenTool : public studio::Tool {
public:
    using Tool::Tool;

    QString hint() const override { return {}; }
    void press(const studio::Sight&, const studio::PenSample&) override {}
    void drag(const studio::Sight&, const studio::PenSample&) override {}
    void release(const studio::Sight&) override {}
    void cancel() override {}

    studio::Feedback feedback(const studio::Sight&, const scene::Vec2&) const override {
        throw std::out_of_range("in a paint");
    }
};

}  // namespace

TEST_CASE("a studio that is killed in mid-drag gives the work back at the next start") {
    const TemporaryFolder folder;
    const auto file = folder.path / "é 100%.cueline";
    save_scene(example("meet"), file);
    const std::string saved = scene::read_bytes(file);
    User user;
    user.window->open(file);
    // The other studio's window will be just where this one is.
    const QStringList drag = user.move_to({2.5, 1.2, 0}) + QStringList{"mousedown", "1"} +
                             user.move_to({2.5, 1.2, -0.5}) + user.move_to({2.5, 1.2, -1});
    user.window.reset();

    QProcess other;
    other.start(QApplication::applicationDirPath() + "/cueline-studio",
                {QString::fromStdString(file.string())});
    REQUIRE(other.waitForStarted());
    const QStringList focus{
        "search", "--sync", "--onlyvisible", "--all", "--pid", QString::number(other.processId()),
        "--name", "100%",   "windowfocus",   "--sync"};
    const auto has_moved = [&] {
        return !autosaves(user).empty() &&
               scene::load_scene(autosaves(user)[0]).scene.actors[1].at.z() < -0.9;
    };
    REQUIRE(QProcess::execute("xdotool", focus + QStringList{"sleep", "2", "key", "v"} + drag) == 0);
    REQUIRE(eventually(has_moved));

    // While it runs, its work is its own.
    user.window.emplace().offer_unsaved_work();
    other.kill();
    other.waitForFinished();
    QProcess::execute("xdotool", {"mouseup", "1"});

    user.start();
    CHECK(user.answer("Restore", [&] { user.window->offer_unsaved_work(); }).contains("é 100%.cueline"));
    CHECK((user.document().scene().actors[1].at - Vec3(2.5, 0, -1)).norm() < 0.1);
    CHECK(user.document().file() == file);
    CHECK(user.document().scene().comments.empty());
    CHECK(user.window->isWindowModified());
    CHECK(scene::read_bytes(file) == saved);
    user.key("ctrl+s");
    CHECK(scene::load_scene(file).scene.actors[1].at == user.document().scene().actors[1].at);
    CHECK(eventually([&] { return autosaves(user).empty(); }));
}

TEST_CASE("closing asks first, and the next start has the layout and the recent file") {
    const TemporaryFolder folder;
    User user;
    user.choose_file("ctrl+s", folder.path / "mine.cueline");
    drag_bob(user);
    CHECK(user.answer("Cancel", [&] { user.key("ctrl+q"); }).contains("Save the changes"));
    REQUIRE(user.window->isVisible());
    user.key("alt+v");
    user.choose("Inspector");
    user.take_focus();
    user.answer("Save", [&] { user.window->close(); });
    CHECK_FALSE(user.window->isVisible());

    user.start();
    CHECK(autosaves(user).empty());
    CHECK_FALSE(user.window->inspector().isVisible());
    user.key("alt+f");
    user.choose("Open recent");
    user.choose("mine.cueline");
    CHECK(user.document().scene().actors[1].at.z() < -0.9);
    user.take_focus();
    user.key("alt+f");
    user.choose("Examples");
    user.choose("film");
    CHECK(user.document().scene().shots.size() == 3);
    CHECK(user.document().file().empty());
    user.take_focus();
    user.key("F1");
    CHECK(user.window->findChild<QDialog*>("cheat sheet")->isVisible());
}

TEST_CASE("a file that changes on disk is told of, is not written over unasked, and is reloaded") {
    const TemporaryFolder folder;
    const auto file = folder.path / "shared.cueline";
    User user;
    user.choose_file("ctrl+s", file);
    drag_bob(user);
    save_scene(example("lightswitch"), file);
    const auto buttons = user.window->findChildren<QPushButton*>();
    const QPushButton& reload = **std::ranges::find(buttons, QString("Reload"), &QPushButton::text);
    REQUIRE(eventually([&] { return reload.isVisible(); }));
    CHECK(user.answer("Cancel", [&] { user.key("ctrl+s"); }).contains("Another program"));
    user.click(reload, reload.rect().center());
    CHECK(user.document().scene().rooms.size() == 2);
    CHECK_FALSE(reload.isVisible());
    user.key("ctrl+z");
    CHECK(user.document().scene().actors.at(1).at.z() < -0.9);
}

TEST_CASE("a storyboard is exported, and a long video is called off and leaves nothing") {
    const TemporaryFolder folder;
    scene::Scene scene = example("meet");
    User user(scene);
    user.choose_file("ctrl+b", folder.path / "board", [&] { return exists(folder.path / "board.pdf"); });
    CHECK(scene::read_bytes(folder.path / "board.pdf").starts_with("%PDF"));

    scene.duration = 3000;
    user.document().reset(scene);
    bool was_called_off = false;
    QTimer watcher;
    QObject::connect(&watcher, &QTimer::timeout, [&] {
        const auto* dialog = qobject_cast<QProgressDialog*>(QApplication::activeModalWidget());
        const bool is_writing = std::distance(std::filesystem::directory_iterator(folder.path), {}) > 1;
        if (dialog == nullptr || !is_writing || std::exchange(was_called_off, true)) return;
        const auto* cancel = dialog->findChild<QPushButton*>();
        QProcess::startDetached("xdotool",
                                user.move_to(*cancel, cancel->rect().center()) + QStringList{"click", "1"});
    });
    QObject::connect(&watcher, &QTimer::timeout, [] {
        auto* options = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (options != nullptr && options->windowTitle() == "Export a video") options->accept();
    });
    watcher.start(200);
    user.choose_file("ctrl+r", folder.path / "long.mp4", [&] { return was_called_off; });
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path), {}) == 1);
}

TEST_CASE("no exception ends the studio: it is reported, and the work is kept") {
    User user;
    studio::MainWindow& window = *user.window;
    const auto is_told = [&](const std::string& cause) {
        return eventually([&] {
            return window.statusBar()->currentMessage().toStdString().ends_with("work is kept: " + cause);
        });
    };
    drag_bob(user);
    const scene::Scene work = user.document().scene();

    new Saboteur(window.viewport(), QEvent::MouseButtonPress);
    user.click(Vec3(0, 0, 2));
    CHECK(is_told(fmt::format("event {}", int(QEvent::MouseButtonPress))));

    QTimer::singleShot(0, &window, [] { throw 7; });
    CHECK(is_told("the cause is not known"));

    QTimer::singleShot(0, &window, [&] {
        studio::do_long_work(window, "", [](const auto&) { throw std::logic_error("on another thread"); });
    });
    CHECK(is_told("on another thread"));

    window.viewport().set_tool(std::make_unique<BrokenTool>(user.document(), window.playback()));
    CHECK(is_told("in a paint"));
    window.viewport().set_tool(studio::make_select_tool(user.document(), window.playback()));

    new Saboteur(window, QEvent::Close);
    window.close();
    CHECK(is_told(fmt::format("event {}", int(QEvent::Close))));
    CHECK(window.isVisible());

    CHECK(user.document().scene() == work);
    REQUIRE(eventually([&] { return autosaves(user).size() == 1; }));
    CHECK(scene::load_scene(autosaves(user)[0]).scene.actors == work.actors);

    // The history keeps in step with the scene even if one of those who hear of a change throws.
    const auto listener = QObject::connect(&user.document(), &studio::Document::changed,
                                           [] { throw std::logic_error("in a slot"); });
    user.key("ctrl+z");
    CHECK(is_told("in a slot"));
    QObject::disconnect(listener);
    CHECK(user.document().scene() != work);
    user.key("ctrl+y");
    CHECK(user.document().scene() == work);
}
