#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace cueline::studio {

/// The playhead. It follows the clock, so a slow picture drops frames rather than slowing the action.
class Playback : public QObject {
    Q_OBJECT

public:
    Playback();

    double time() const { return time_; }
    double duration() const { return duration_; }
    bool playing() const { return ticker_.isActive(); }

    void set_duration(double seconds);
    void seek(double time);

    /// From `time` until `until`, or the end.
    void play_from(double time, double until = HUGE_VAL);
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
    double until_ = 0;
    double time_ = 0;
    double duration_ = 0;
};

}  // namespace cueline::studio
