#include "app/studio/playback.h"

#include <algorithm>
#include <cmath>

namespace cueline::studio {
namespace {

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

void Playback::set_speed(double speed) {
    speed_ = std::clamp(speed, speeds.front(), speeds.back());
    playing() ? play_from(time_, until_) : pause();
}

void Playback::set_loop(const std::optional<Range>& loop) {
    loop_ = loop;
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
    rolls_ = false;
    clock_.start();
    ticker_.start();
    Q_EMIT moved();
}

void Playback::roll_from(double time) {
    play_from(time);
    rolls_ = true;
}

void Playback::pause() {
    seek(time_);
}

void Playback::toggle() {
    const Range range = loop_.value_or(Range());
    playing() ? pause()
              : play_from(time_ >= range.from && time_ < std::min(range.to, duration_) ? time_ : range.from);
}

void Playback::step(int frames) {
    seek((std::round(time_ * frames_a_second) + frames) / frames_a_second);
}

void Playback::tick() {
    time_ = started_at_ + speed_ * double(clock_.elapsed()) / 1000;
    if (rolls_ || (loop_ && loop_->from < duration_)) {
        if (!rolls_ && time_ >= std::min(loop_->to, duration_)) return play_from(loop_->from);
        Q_EMIT moved();
        return;
    }
    if (const double end = std::min(until_, duration_); time_ >= end) return seek(end);
    Q_EMIT moved();
}

}  // namespace cueline::studio
