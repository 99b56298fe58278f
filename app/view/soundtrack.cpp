#include "app/view/soundtrack.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/view/synthesis.h"

namespace cueline::view {
namespace {

/// Adds what is heard of the effects to `sum`, which starts at `from`. Returns whether there are any.
bool add_effects(const director::Performance& performance, double from, std::vector<float>& sum) {
    const std::vector<SoundEffect> effects =
        sound_effects(performance, from - longest_effect, from + double(sum.size()) / Soundtrack::rate);
    for (const SoundEffect& effect : effects) {
        const std::vector<float> samples = synthesised(effect);
        const std::int64_t start = std::llround((effect.time - from) * Soundtrack::rate);
        const std::int64_t end = std::min<std::int64_t>(start + std::ssize(samples), std::ssize(sum));
        for (std::int64_t i = std::max<std::int64_t>(start, 0); i < end; ++i)
            sum[std::size_t(i)] += samples[std::size_t(i - start)];
    }
    return !effects.empty();
}

}  // namespace

const director::Sound& Soundtrack::sound_of(const director::Step& step, const director::Voice& voice) {
    const double seconds = step.end - step.start;
    const auto [line, is_new] = lines_.try_emplace(
        fmt::format("{} {} {} {} {} {:.2f} {}", voice.number, voice.size, voice.pitch, voice.melody,
                    voice.rate, seconds, step.sound ? step.sound->string() : step.text));
    try {
        if (step.sound) line->second = director::read_sound(*step.sound);
    } catch (const scene::FileError&) {  // it has gone since the scene was performed
        line->second = spoken_in(seconds, step.text, voice);
    }
    if (is_new && !step.sound) line->second = spoken_in(seconds, step.text, voice);
    return line->second;
}

std::vector<std::int16_t> Soundtrack::mix(const scene::Scene& scene, const director::Performance& performance,
                                          double from, double to, bool with_effects) {
    std::vector<float> sum(std::size_t(std::llround((to - from) * rate)));
    bool is_heard = with_effects && add_effects(performance, from, sum);
    for (const director::Step& step : performance.steps) {
        if (step.text.empty() || step.end <= from || step.start >= to) continue;
        is_heard = true;
        const director::Voice voice = voice_of(scene, performance, step);
        const director::Sound& sound = sound_of(step, voice);
        const auto end = std::min(sum.size(), std::size_t((step.end - from) * rate));
        // A line starts on a sample, so that a recording, which has the soundtrack's rate, is copied as it
        // is.
        const double start = std::round((step.start - from) * rate);
        for (auto i = std::size_t(std::max(start, 0.0)); i < end; ++i) {
            const double place = (double(i) - start) * sound.rate / rate;
            const auto before = std::size_t(place);
            if (before + 1 >= sound.samples.size()) break;
            sum[i] += float(voice.volume) * std::lerp(sound.samples[before], sound.samples[before + 1],
                                                      float(place - double(before)));
        }
    }
    if (!is_heard) return {};
    std::vector<std::int16_t> samples(sum.size());
    std::ranges::transform(sum, samples.begin(),
                           [](float sample) { return std::int16_t(32767 * std::tanh(sample)); });
    return samples;
}

}  // namespace cueline::view
