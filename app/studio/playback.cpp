#include "app/studio/playback.h"

#include <algorithm>
#include <cmath>

namespace cueline::studio {
namespace {

constexpr double frames_a_second = 30;
constexpr int tick_milliseconds = 15;

}  // namespace

Playback::Playback() {
    ticker_.setInterval(tick_milliseconds);
    connect(&ticker_, &QTimer::timeout, this, &Playback::tick);
}

void Playback::set_duration(double seconds) {
    duration_ = seconds;
    time_ = std::min(time_, duration_);
    Q_EMIT moved();
}

void Playback::seek(double time) {
    ticker_.stop();
    time_ = std::clamp(time, 0.0, duration_);
    Q_EMIT moved();
}

void Playback::play_from(double time, double until) {
    started_at_ = time_ = std::clamp(time, 0.0, duration_);
    until_ = until;
    clock_.start();
    ticker_.start();
    Q_EMIT moved();
}

void Playback::pause() {
    seek(time_);
}

void Playback::toggle() {
    playing() ? pause() : play_from(time_ < duration_ ? time_ : 0);
}

void Playback::step(int frames) {
    seek((std::round(time_ * frames_a_second) + frames) / frames_a_second);
}

void Playback::tick() {
    time_ = started_at_ + double(clock_.elapsed()) / 1000;
    if (const double end = std::min(until_, duration_); time_ >= end) return seek(end);
    Q_EMIT moved();
}

}  // namespace cueline::studio
