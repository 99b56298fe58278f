#include "app/studio/loudspeaker.h"

#include <QAudioDevice>
#include <QAudioSink>
#include <QMediaDevices>
#include <algorithm>
#include <utility>

namespace cueline::studio {
namespace {

// Seconds of sound. It is mixed a little at a time, so that a long scene starts to play as soon as a short
// one.
constexpr double mixed_at_once = 4;
constexpr double least_in_hand = 2;

}  // namespace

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
    if (!heard_to_ || !before || *before > time) {
        sink_.reset();
        samples_.close();
        mixed_to_ = time;
    }
    if (heard_to_ && time >= mixed_to_ - (sink_ ? least_in_hand : 0)) mix_more(time);
}

void Loudspeaker::mix_more(double time) {
    const double from = sink_ ? mixed_to_ : time;
    mixed_to_ = from + mixed_at_once;
    // Asking for devices starts the sound system, which a silent scene can do without.
    const bool has_effects = document_.scene().sound_effects;
    const auto may_be_heard = [&](const director::Step& step) {
        return (has_effects || !step.text.empty()) && step.end > from;
    };
    if (!sink_ && (std::ranges::none_of(document_.performance().steps, may_be_heard) ||
                   QMediaDevices::defaultAudioOutput().isNull()))
        return;

    std::vector<std::int16_t> mixed =
        soundtrack_.mix(document_.scene(), document_.performance(), from, mixed_to_, has_effects);
    mixed.resize(std::size_t(mixed_at_once * view::Soundtrack::rate));
    const QByteArray bytes(reinterpret_cast<const char*>(mixed.data()),
                           qsizetype(mixed.size() * sizeof(std::int16_t)));
    if (sink_) return void(samples_.buffer().append(bytes));
    samples_.setData(bytes);
    samples_.open(QIODevice::ReadOnly);
    QAudioFormat format;
    format.setSampleRate(view::Soundtrack::rate);
    format.setChannelCount(1);
    format.setSampleFormat(QAudioFormat::Int16);
    sink_ = std::make_unique<QAudioSink>(format);
    sink_->start(&samples_);
}

}  // namespace cueline::studio
