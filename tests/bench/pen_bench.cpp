// The real window, which needs a display.
#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

#include "app/studio/main_window.h"
#include "app/studio/theme.h"
#include "tests/bench/spread.h"
#include "tests/support/crowds.h"

using namespace cueline;

namespace {

class DrawingDesk {
public:
    DrawingDesk() {
        qputenv("XDG_DATA_HOME", home_.path().toUtf8());
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, home_.path());
        studio::set_up_application();
        window_.emplace();
        window_->show();
        while (!window_->viewport().isValid()) QApplication::processEvents();
    }

    studio::Document& document() { return window_->document(); }
    studio::Viewport& viewport() { return window_->viewport(); }

    /// Traces it on the screen, a few pixels a move, and waits until all is done.
    void draw(const scene::Curve& ink) {
        window_->playback().pause();
        QApplication::processEvents();
        const bool is_an_arch = ink.front().y() < 0.05 && ink.at(0.5).y() > 0.1;
        send(QEvent::MouseButtonPress, ink.front(), is_an_arch);
        for (const scene::Vec3& point : ink.samples(0.03))
            moves_.push_back(milliseconds_of([&] { send(QEvent::MouseMove, point, is_an_arch); }));
        QApplication::processEvents();

        // Nothing is painted until there is something to play, as with a picture that costs nothing.
        window_->setUpdatesEnabled(false);
        playable_.push_back(milliseconds_of([&] {
            send(QEvent::MouseButtonRelease, ink.back(), is_an_arch);
            while (document().is_busy() && !document().glimpse())
                QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }));
        window_->setUpdatesEnabled(true);
        repainted_.push_back(playable_.back() + milliseconds_of([&] { window_->repaint(); }));
        whole_.push_back(repainted_.back() + milliseconds_of([&] { document().settle(); }));
        frames_.push_back((window_->repaint(), milliseconds_of([&] { window_->repaint(); })));
    }

    void report(benchmark::State& state) {
        report_spread(state, moves_, "move_");
        state.counters["move_99_ms"] = moves_[moves_.size() * 99 / 100];
        report_spread(state, playable_, "playable_");
        report_spread(state, repainted_, "repainted_");
        report_spread(state, whole_, "whole_");
        report_spread(state, frames_, "frame_");
    }

private:
    void send(QEvent::Type type, const scene::Vec3& place, bool in_the_air) {
        const scene::Vec2 pixel = viewport().camera().project(place);
        const QPointF point(pixel.x(), pixel.y());
        QMouseEvent event(type, point, viewport().mapToGlobal(point),
                          type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                          type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton,
                          in_the_air ? Qt::ShiftModifier : Qt::NoModifier);
        QApplication::sendEvent(&viewport(), &event);
    }

    QTemporaryDir home_;
    int argc_ = 1;
    std::array<char, 6> name_{"bench"};
    char* argv_ = name_.data();
    QApplication application_{argc_, &argv_};
    std::optional<studio::MainWindow> window_;
    std::vector<double> moves_, playable_, repainted_, whole_, frames_;
};

/// Strokes 91 to 110 are drawn in turn. No stroke has been seen before.
void pen_in_the_house(benchmark::State& state) {
    const scene::Scene whole = test::furnished_house(110);
    DrawingDesk desk;
    for ([[maybe_unused]] auto each : state) {
        desk.document().reset(test::furnished_house(90));
        for (const scene::Stroke& stroke : std::span(whole.strokes).subspan(90))
            desk.draw(scene::Curve(stroke.points));
    }
    desk.report(state);
}
BENCHMARK(pen_in_the_house)->Iterations(3)->UseRealTime()->Unit(benchmark::kMillisecond);

/// Eleven of them in turn are framed, and given one more walk.
void pen_among_a_thousand(benchmark::State& state) {
    DrawingDesk desk;
    desk.document().reset(test::crowd(1000));
    for ([[maybe_unused]] auto each : state) {
        for (std::size_t actor = 40; actor < 1000; actor += 90) {
            const scene::Vec3 end = desk.document().performance().endings[actor].mark.at;
            desk.document().select(desk.document().scene().strokes[5 * actor + 3].id);
            desk.viewport().frame();
            desk.draw(scene::Curve(test::line(end, end + scene::Vec3(1.5, 0, -0.5))));
        }
    }
    desk.report(state);
}
BENCHMARK(pen_among_a_thousand)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
