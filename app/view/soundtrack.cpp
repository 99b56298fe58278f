#include "app/view/soundtrack.h"

#include <algorithm>

#include <fmt/format.h>

namespace cueline::view {
namespace {

constexpr double lingering = 0.4;  // seconds for which a caption outlasts its line
constexpr std::size_t most_captions = 3;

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
                                          double from, double to) {
    std::vector<float> sum;
    for (const director::Step& step : performance.steps) {
        if (step.text.empty() || step.end <= from || step.start >= to) continue;
        sum.resize(std::size_t((to - from) * rate));
        const director::Voice voice = voice_of(scene, performance, step);
        const director::Sound& sound = sound_of(step, voice);
        const auto end = std::min(sum.size(), std::size_t((step.end - from) * rate));
        for (auto i = std::size_t(std::ceil(std::max(step.start - from, 0.0) * rate)); i < end; ++i) {
            const double place = std::max(from + double(i) / rate - step.start, 0.0) * sound.rate;
            const auto before = std::size_t(place);
            if (before + 1 >= sound.samples.size()) break;
            sum[i] += float(voice.volume) * std::lerp(sound.samples[before], sound.samples[before + 1],
                                                      float(place - double(before)));
        }
    }
    std::vector<std::int16_t> samples(sum.size());
    std::ranges::transform(sum, samples.begin(),
                           [](float sample) { return std::int16_t(32767 * std::tanh(sample)); });
    return samples;
}

std::string captions_at(const director::Performance& performance, double time) {
    std::vector<const director::Step*> lines;
    for (const director::Step& step : performance.steps) {
        if (step.start > time) break;
        if (step.text.empty()) continue;
        std::erase_if(lines, [&](const director::Step* each) { return each->end <= step.start + 1e-6; });
        if (time < step.end + lingering && lines.size() < most_captions) lines.push_back(&step);
    }
    std::string text;
    for (const director::Step* line : lines)
        text += fmt::format("{}{}: {}", text.empty() ? "" : "\n", performance.stage.cast[line->actor].name,
                            line->text);
    return text;
}

}  // namespace cueline::view
