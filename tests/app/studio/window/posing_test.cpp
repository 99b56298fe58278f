// The line of action, actions that are made of keys, and timing by hand.
#include <QLineEdit>

#include "tests/app/studio/window/editor.h"

using namespace cueline;
using namespace cueline::test;

namespace {

/// Ada, seen from the front with the Pose tool in hand, and the playhead at one second.
struct Poser : Editor {
    Poser()
        : Editor(scene::Scene{.duration = 4, .actors = {{.id = "ada"}, {.id = "bob", .at = {1.6, 0, 0}}}}) {
        key("1");
        press("Pose");
        window->playback().seek(1);
    }

    /// Types a name into the dialog that `act` brings up, and presses Return. Returns what it then said, if
    /// that did not close it.
    template <class Act>
    QString name_action(const QString& name, Act act) {
        QString said;
        bool is_done = false;
        QTimer watcher;
        QObject::connect(&watcher, &QTimer::timeout, [&] {
            QWidget* dialog = QApplication::activeModalWidget();
            if (dialog == nullptr || !dialog->isVisible() || !dialog->windowTitle().endsWith("as an action"))
                return;
            watcher.stop();
            send({"windowfocus", "--sync", QString::number(dialog->winId()), "sleep", "0.5", "type", "--args",
                  "1", name, "key", "Return"});
            for (const QLabel* label : dialog->findChildren<QLabel*>())
                said += dialog->isVisible() ? label->text() : "";
            dialog->close();
            is_done = true;
        });
        watcher.start(100);
        act();
        REQUIRE(eventually([&] { return is_done; }));
        take_focus();
        return said;
    }
};

const Points side_bend{{0, -0.15, 0}, {0.07, 0.45, 0}, {0.08, 0.95, 0}, {-0.03, 1.35, 0}, {-0.25, 1.75, 0}};

}  // namespace

TEST_CASE("lines of action make one key of the whole body") {
    Poser user;
    user.drag(side_bend);
    const Vec3 shoulder = user.played().at(joint::left_arm, 1);
    user.drag({shoulder, shoulder + Vec3(0.15, 0.27, 0), shoulder + Vec3(0, 0.65, 0)});
    REQUIRE(user.document().scene().keys.size() == 1);
    CHECK(user.layout().lanes.keys.at(0).label == "whole body");
    user.fill_in("Hold (s)", "1");
    const Played played = user.played();
    for (const double time : {1, 2}) {
        CHECK(played.at(joint::head, time).x() < played.at(joint::hips, time).x() - 0.1);
        CHECK(played.at(joint::left_hand, time).y() > 1.85);
        CHECK((played.at(joint::left_toe, time) - played.at(joint::left_toe, 0)).norm() < 0.01);
    }

    // With Ctrl, a line may start on a dot.
    user.send({"keydown", "ctrl"});
    user.drag(line({1.6, 0.96, 0}, {1.9, 1.7, 0}));
    user.send({"keyup", "ctrl"});
    CHECK(user.played().at(joint::head, 1, 1).x() > 1.7);
    CHECK(!user.document().scene().keys.at(1).pose.empty());
}

TEST_CASE("a dragged shin stops where the knee is straight") {
    Poser user;
    user.key("3");
    user.document().remove({"bob"});
    user.drag(line({0.1, 0.3, 0.01}, {0.1, 0.45, 0.4}));
    CHECK(user.document().scene().keys.at(0).joint == "LeftLeg");
    const Played played = user.played();
    const Vec3 knee = played.at(joint::left_leg, 1);
    const Vec3 thigh = (knee - played.at(joint::left_up_leg, 1)).normalized();
    CHECK(thigh.dot((played.at(joint::left_foot, 1) - knee).normalized()) > std::cos(radians(1)));
}

TEST_CASE(
    "keys are saved as an action beside an untitled scene, and another actor is told or pinned to do it") {
    Poser user;
    user.drag(side_bend);
    const std::filesystem::path file = user.home.path / "play.cueline";
    CHECK(user.name_action("Side bend", [&] { user.choose_file("shift+k", file); }).isEmpty());
    CHECK(std::filesystem::exists(user.home.path / "side_bend.action"));
    CHECK(user.name_action("side-bend", [&] { user.key("shift+k"); }).contains("already an action"));

    if (GENERATE(true, false)) {
        user.window->playback().seek(0);
        user.send({"key", "t", "type", "--args", "1", "Bob, side bend", "key", "Return"});
    } else {
        user.press("Motion pen");
        user.click({1.6, 0, 0});
        const auto label = [&] { return user.window->viewport().labels().box_of(0); };
        REQUIRE(eventually([&] { return label().has_value(); }));
        user.click(user.window->viewport(), label()->center());
        user.choose("side bend");
        user.take_focus();
    }
    user.key("ctrl+s");
    const scene::Scene saved = scene::load_scene(file).scene;
    CHECK(saved.actions == Words{"side_bend.action"});
    const Played played(saved);
    CHECK((played.at(joint::head, 0.5, 1) - Vec3(1.6, 0, 0) - played.at(joint::head, 1)).norm() < 0.05);
    CHECK(played.at(joint::head, 0.5, 1).x() < 1.57);
}

TEST_CASE("with Perform on, the scene plays under the pen, and the walk pauses where the pen did") {
    User user(with_bob(sketch({}), {4, 0, -1}));
    user.key("shift+m");
    const auto move = [&](double from, double to) {
        QStringList commands;
        for (const Vec3& point : scene::Curve(line({from, 0, 0}, {to, 0, 0})).samples(0.1))
            commands += user.move_to(point) + QStringList{"sleep", "0.1"};
        return commands;
    };
    double latest = 0;
    QObject::connect(&user.window->playback(), &studio::Playback::moved, [&] {
        if (user.document().scene().strokes.empty())
            latest = std::max(latest, user.window->playback().time());
    });
    user.send(user.move_to(Vec3::Zero()) + QStringList{"mousedown", "1"} + move(0, 1.5) +
              QStringList{"sleep", "2"} + move(1.5, 3) + QStringList{"mouseup", "1"});
    CHECK(latest > 1);

    // How long the moves took depends on the machine, so the take is held against the times that were kept.
    const scene::Stroke& stroke = user.document().scene().strokes.at(0);
    const auto moved_on =
        std::ranges::find_if(stroke.points, [](const Vec3& point) { return point.x() > 1.55; });
    const double goes_on = stroke.times.at(std::size_t(moved_on - stroke.points.begin()));
    const Played played = user.played();
    CHECK(played.at(joint::hips, goes_on - 1.5).x() == Approx(1.5).margin(0.1));
    CHECK(played.at(joint::hips, goes_on - 0.3).x() == Approx(1.5).margin(0.1));
    CHECK(played.step("s1").end == Approx(stroke.times.back()).margin(0.5));

    user.key("shift+m");
    user.drag(line({4, 0, -1}, {1, 0, -1.5}));
    CHECK(user.document().scene().strokes.at(1).timing == scene::Timing::natural);
}
