#include <QListWidget>

#include "app/studio/panels/storyboard_window.h"
#include "tests/app/studio/window/user.h"

using namespace cueline;
using namespace cueline::test;

TEST_CASE("the storyboard's window has pictures, and captions, drops and adds panels") {
    User user(example("meet"));
    user.key("ctrl+shift+b");
    auto* board = user.window->findChild<studio::StoryboardWindow*>();
    REQUIRE(board != nullptr);
    const auto* list = board->findChild<QListWidget*>();
    const int panels = list->count();
    REQUIRE(panels >= 2);
    REQUIRE(eventually(
        [&] { return !list->item(panels - 1)->data(Qt::DecorationRole).value<QPixmap>().isNull(); }));
    user.send({"windowfocus", "--sync", QString::number(board->winId())});
    REQUIRE(eventually([&] { return board->isActiveWindow(); }));
    const auto type = [&](const QString& key, const QString& text) {
        user.send({"key", key, "ctrl+a", "type", "--args", "1", "--", text, "key", "Return"});
    };

    user.click(*list->viewport(), list->visualItemRect(list->item(1)).center());
    type("alt+c", "<b>At last</b>");
    CHECK(list->item(1)->text().startsWith("<b>At last</b>"));
    type("alt+t", "Old friends");
    CHECK(user.document().scene().title == "Old friends");

    user.click(*list->viewport(), list->visualItemRect(list->item(0)).center());
    user.key("Delete");
    CHECK(list->count() == panels - 1);
    user.key("ctrl+z");
    CHECK(list->count() == panels);

    user.window->playback().seek(0.25);
    const auto buttons = board->findChildren<QPushButton*>();
    const auto add = std::ranges::find(buttons, "&Add at the playhead", &QPushButton::text);
    user.click(**add, (*add)->rect().center());
    CHECK(list->count() == panels + 1);
    CHECK(user.document().performance().panel_times.back().value() == Approx(0.25).margin(0.002));
}

TEST_CASE("a video has the size, the rate and the range that its dialog is given") {
    const TemporaryFolder folder;
    User user(example("meet"));
    QTimer watcher;
    QObject::connect(&watcher, &QTimer::timeout, [&] {
        QWidget* dialog = QApplication::activeModalWidget();
        if (dialog == nullptr || !dialog->isVisible()) return;
        watcher.stop();
        QProcess::startDetached("xdotool", {"windowfocus", "--sync", QString::number(dialog->winId()),
                                            "sleep", "0.5", "key", "ctrl+a", "type", "160 x 90\t10\t1\t2\r"});
    });
    watcher.start(100);
    const std::filesystem::path file = folder.path / "part.mp4";
    user.choose_file("ctrl+r", file, [&] { return exists(file); });
    QProcess probe;
    probe.start("ffprobe", {"-v", "error", "-select_streams", "v", "-show_entries",
                            "stream=width,height,r_frame_rate,nb_frames", "-of", "csv=p=0", file.c_str()});
    probe.waitForFinished();
    CHECK(probe.readAll().trimmed().toStdString() == "160,90,10/1,11");
}

TEST_CASE("the view captions a line in any script") {
    scene::Scene scene = sketch({});
    scene.directions = {{.id = "d1", .text = "ADA: Привет, 世界", .at = 1.0}};
    User user(scene);
    const auto width_of_backing = [&](double time) {
        user.window->playback().seek(time);
        const QImage picture = user.window->viewport().grab().toImage();
        int dark = 0;
        for (int x = 0; x < picture.width(); ++x)
            dark += picture.pixelColor(x, picture.height() * 94 / 100).value() < 110;
        return dark;
    };
    CHECK(width_of_backing(1.2) > width_of_backing(0) + 80);
}
