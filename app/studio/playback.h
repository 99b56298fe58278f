#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>
#include <array>
#include <cmath>
#include <optional>

namespace cueline::studio {

/// The playhead. It follows the clock, so a slow picture drops frames rather than slowing the action.
class Playback : public QObject {
    Q_OBJECT

public:
    static constexpr double frames_a_second = 30;
    static constexpr std::array speeds{0.25, 0.5, 1.0, 2.0, 4.0};
    struct Range {
        double from = 0;
        double to = HUGE_VAL;
    };

    Playback();

    double time() const { return time_; }
    double duration() const { return duration_; }
    bool playing() const { return ticker_.isActive(); }

    double speed() const { return speed_; }
    const std::optional<Range>& loop() const { return loop_; }

    void set_speed(double speed);
    void set_loop(const std::optional<Range>& loop);
    void set_duration(double seconds);
    void seek(double time);

    /// From `time` until `until`, or the end. A loop goes on until it is paused.
    void play_from(double time, double until = HUGE_VAL);

    /// From `time`, past any loop and past the end, until it is paused.
    void roll_from(double time);
    void pause();
    void toggle();
    void step(int frames);

Q_SIGNALS:
    void moved();

private:
    void tick();

    QTimer ticker_;
    QElapsedTimer clock_;
    double started_at_ = 0;
    double speed_ = 1;
    std::optional<Range> loop_;
    double until_ = 0;
    bool rolls_ = false;
    double time_ = 0;
    double duration_ = 0;
};

}  // namespace cueline::studio
