// The real window, under a real X server. xdotool sends it the events that a user's mouse and keyboard would.
#pragma once

#include <QApplication>
#include <QComboBox>
#include <QDeadlineTimer>
#include <QDropEvent>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QProcess>
#include <QPushButton>
#include <QSettings>
#include <QThread>
#include <QToolButton>

#include "app/studio/application.h"
#include "app/studio/main_window.h"
#include "app/studio/theme.h"
#include "scene/files.h"
#include "tests/support/files.h"
#include "tests/support/sets.h"

namespace cueline::test {

template <class Condition>
bool eventually(Condition holds) {
    for (const QDeadlineTimer patience(60'000); !holds(); QThread::msleep(2)) {
        if (patience.hasExpired()) return false;
        QApplication::processEvents();
    }
    return true;
}

class User {
public:
    User() {
        for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"}) qputenv(name, home.path.c_str());
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, home.path.c_str());
        studio::set_up_application();
        start();
    }

    explicit User(const scene::Scene& scene) : User() { document().reset(scene); }

    void start() {
        window.emplace();
        window->show();
        REQUIRE(eventually([&] { return window->viewport().isValid(); }));
        take_focus();
    }

    void take_focus() {
        send({"windowfocus", "--sync", QString::number(window->winId())});
        REQUIRE(eventually([&] { return window->isActiveWindow(); }));
    }

    /// Returns once the window has handled them all. Events come in order, so a last move shows when.
    void send(QStringList commands) {
        QProcess xdotool;
        const QPoint parked(40 + 7 * (++moves_ % 2), window->viewport().height() - 12);
        xdotool.start("xdotool", commands + move_to(window->viewport(), parked));
        REQUIRE(eventually([&] { return xdotool.state() == QProcess::NotRunning; }));
        REQUIRE(xdotool.exitStatus() == QProcess::NormalExit);
        REQUIRE(xdotool.exitCode() == 0);
        QCursor::pos();  // a round trip to the server, after which all its events are in our queue
        for (int i = 0; i < 5; ++i) QApplication::processEvents();
        if (is_patient) REQUIRE(eventually([&] { return !document().is_busy(); }));
    }

    QStringList move_to(const QWidget& widget, const QPointF& point) const {
        const QPointF on_screen = widget.mapToGlobal(point) * widget.devicePixelRatioF();
        return {"mousemove", QString::number(qRound(on_screen.x())), QString::number(qRound(on_screen.y()))};
    }

    QStringList move_to(const Vec3& place) {
        const scene::Vec2 pixel = window->viewport().camera().project(place);
        return move_to(window->viewport(), {pixel.x(), pixel.y()});
    }

    void drag(const Points& points, const QString& button = "1") {
        QStringList commands = move_to(points.front()) + QStringList{"mousedown", button};
        for (const Vec3& point : scene::Curve(points).samples(0.1)) commands += move_to(point);
        send(commands + QStringList{"mouseup", button});
    }

    void drag(const QWidget& widget, const QPointF& from, const QPointF& to) {
        QStringList commands = move_to(widget, from) + QStringList{"mousedown", "1"};
        for (int i = 1; i <= 4; ++i) commands += move_to(widget, from + (to - from) * i / 4);
        send(commands + QStringList{"mouseup", "1"});
    }

    void click(const QWidget& widget, const QPointF& point) {
        send(move_to(widget, point) + QStringList{"click", "1"});
    }
    void click(const Vec3& place) { send(move_to(place) + QStringList{"click", "1"}); }
    void right_click(const Vec3& place) { send(move_to(place) + QStringList{"click", "3"}); }

    /// Types into the inspector's field with that label.
    void fill_in(const QString& label, const QString& text) {
        QWidget* editor = window->inspector().editor_of(label);
        REQUIRE(editor != nullptr);
        window->inspector().ensureWidgetVisible(editor);
        click(*editor, editor->rect().center());
        send({"key", "ctrl+a", "type", "--args", "1", "--", text, "key", "Return"});
    }

    /// Clicks that button of the box that `act` brings up. Returns what the box said.
    template <class Act>
    QString answer(const QString& text, Act act) {
        QString said;
        QTimer watcher;
        QObject::connect(&watcher, &QTimer::timeout, [&] {
            const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
            if (box == nullptr || !box->isVisible()) return;
            watcher.stop();
            said = box->text();
            for (const QAbstractButton* button : box->buttons()) {
                if (button->text().remove('&') == text)
                    QProcess::startDetached("xdotool", QStringList{"sleep", "0.3"} +
                                                           move_to(*button, button->rect().center()) +
                                                           QStringList{"click", "1"});
            }
        });
        watcher.start(100);
        act();
        REQUIRE(eventually([&] { return !said.isEmpty(); }));
        if (window->isVisible()) take_focus();
        return said;
    }

    void key(const QString& name) { send({"key", name}); }

    void press(const QString& text) {
        const auto buttons = window->findChildren<QToolButton*>();
        const auto button = std::ranges::find(buttons, text, &QToolButton::text);
        REQUIRE(button != buttons.end());
        click(**button, (*button)->rect().center());
    }

    /// From the menu that is open.
    void choose(const QString& text) {
        const auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        REQUIRE(menu != nullptr);
        const QList<QAction*> actions = menu->actions();
        const auto action = std::ranges::find(actions, text, &QAction::iconText);
        CAPTURE(text.toStdString());
        REQUIRE(action != actions.end());
        click(*menu, menu->actionGeometry(*action).center());
    }

    /// Presses the key that opens a file dialog, and types the file's name into it.
    template <class Done>
    void choose_file(const QString& shortcut, const std::filesystem::path& file, Done is_done) {
        QTimer watcher;
        QObject::connect(&watcher, &QTimer::timeout, [&] {
            if (const auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
                dialog && dialog->isVisible()) {
                watcher.stop();
                QProcess::startDetached(
                    "xdotool", {"windowfocus", "--sync", QString::number(dialog->winId()), "sleep", "0.5",
                                "type", QString::fromStdString(file.string()) + "\r"});
            }
        });
        watcher.start(100);
        key(shortcut);
        REQUIRE(eventually(is_done));
        take_focus();
    }
    void choose_file(const QString& shortcut, const std::filesystem::path& file) {
        choose_file(shortcut, file, [&] { return document().file() == file; });
    }

    /// Drops a file on the floor, and presses Return in the box that comes up. Returns what that said.
    QString drop(const std::filesystem::path& file, const Vec3& place) {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(QString::fromStdString(file.string()))});
        const scene::Vec2 pixel = window->viewport().camera().project(place);
        QDragEnterEvent enter(QPointF(pixel.x(), pixel.y()).toPoint(), Qt::CopyAction, &data, {}, {});
        QDropEvent drop(enter.position(), Qt::CopyAction, &data, {}, {});
        QString said;
        QTimer watcher;
        QObject::connect(&watcher, &QTimer::timeout, [&] {
            const QWidget* box = QApplication::activeModalWidget();
            if (box == nullptr || !box->isVisible() || box->inherits("QProgressDialog")) return;
            watcher.stop();
            for (const QLabel* label : box->findChildren<QLabel*>()) said += label->text();
            QProcess::startDetached("xdotool", {"windowfocus", "--sync", QString::number(box->winId()),
                                                "sleep", "0.5", "key", "Return"});
        });
        watcher.start(100);
        QApplication::sendEvent(&window->viewport(), &enter);
        QApplication::sendEvent(&window->viewport(), &drop);
        REQUIRE(eventually([&] { return !said.isEmpty(); }));
        take_focus();
        return said;
    }

    studio::Document& document() { return window->document(); }
    Played played() { return Played(document().scene()); }

    bool is_patient = true;  ///< waits for the director after each gesture

    /// For the studio's settings and autosaves.
    const TemporaryFolder home;

private:
    int argc_ = 1;
    std::array<char, 5> name_{"test"};
    char* argv_ = name_.data();
    studio::Application application_{argc_, &argv_};
    int moves_ = 0;

public:
    std::optional<studio::MainWindow> window;
};

}  // namespace cueline::test
