#include "app/studio/loudspeaker.h"

#include <QAudioDevice>
#include <QAudioSink>
#include <QMediaDevices>
#include <algorithm>
#include <utility>

namespace cueline::studio {

Loudspeaker::Loudspeaker(const Document& document, const Playback& playback)
    : document_(document), playback_(playback) {
    connect(&playback, &Playback::moved, this, &Loudspeaker::follow);
    connect(&document, &Document::changed, this, [this] { heard_to_.reset(); });
}

Loudspeaker::~Loudspeaker() = default;

void Loudspeaker::follow() {
    const double time = playback_.time();
    const std::optional<double> before = std::exchange(
        heard_to_, playback_.playing() && playback_.speed() == 1 ? std::optional(time) : std::nullopt);
    if (heard_to_ && before && *before <= time) return;
    sink_.reset();
    samples_.close();
    // Asking for devices starts the sound system, which a silent scene can do without.
    const auto is_to_be_heard = [&](const director::Step& step) {
        return !step.text.empty() && step.end > time;
    };
    if (!heard_to_ || std::ranges::none_of(document_.performance().steps, is_to_be_heard) ||
        QMediaDevices::defaultAudioOutput().isNull())
        return;

    const std::vector<std::int16_t> mixed =
        soundtrack_.mix(document_.scene(), document_.performance(), time, playback_.duration());
    samples_.setData(reinterpret_cast<const char*>(mixed.data()), int(mixed.size() * sizeof(std::int16_t)));
    samples_.open(QIODevice::ReadOnly);
    QAudioFormat format;
    format.setSampleRate(view::Soundtrack::rate);
    format.setChannelCount(1);
    format.setSampleFormat(QAudioFormat::Int16);
    sink_ = std::make_unique<QAudioSink>(format);
    sink_->start(&samples_);
}

}  // namespace cueline::studio
