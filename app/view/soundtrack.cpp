#include "app/view/soundtrack.h"

#include <algorithm>

#include <flite/flite.h>
#include <fmt/format.h>

extern "C" {
cst_voice* register_cmu_us_slt(const char* folder);
cst_voice* register_cmu_us_rms(const char* folder);
cst_voice* register_cmu_us_awb(const char* folder);
cst_voice* register_cmu_us_kal16(const char* folder);
}

namespace cueline::view {
namespace {

constexpr double lingering = 0.4;  // seconds for which a caption outlasts its line
constexpr std::size_t most_captions = 3;

/// In the order of scene::voice_names.
constexpr std::array makers{register_cmu_us_slt, register_cmu_us_rms, register_cmu_us_awb,
                            register_cmu_us_kal16};

/// Flite reads nothing but ASCII.
std::string pronounceable(const std::string& text) {
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text.compare(i, 3, "\u2019") == 0) plain += '\'';
        if (text[i] > 0) plain += text[i];
    }
    return plain;
}

director::Sound synthesised(const std::string& text, cst_voice& voice, double stretch) {
    feat_set_float(voice.features, "duration_stretch", float(stretch));
    const std::unique_ptr<cst_wave, void (*)(cst_wave*)> wave(flite_text_to_wave(text.c_str(), &voice),
                                                              delete_wave);
    director::Sound sound{.rate = wave ? wave->sample_rate : 1};
    for (int i = 0; wave && i < wave->num_samples; ++i)
        sound.samples.push_back(float(wave->samples[i]) / 32768);
    return sound;
}

/// Played back `pitch` times as fast, speech that is made as much too slow lasts as long and sounds higher.
director::Sound spoken_in(double seconds, const std::string& text, const scene::Voice& voice) {
    [[maybe_unused]] static const int is_ready = flite_init();
    cst_voice& speaker =
        *makers[std::size_t(std::ranges::find(scene::voice_names, *voice.name) - scene::voice_names.begin())](
            nullptr);
    const double natural = synthesised(text, speaker, 1).seconds();
    if (natural == 0) return {};
    director::Sound sound = synthesised(
        text, speaker, std::clamp(seconds * voice.pitch / natural, 0.2, 1.5 * voice.pitch / voice.rate));
    sound.rate = int(std::max(sound.rate * voice.pitch, double(sound.samples.size()) / seconds));
    return sound;
}

}  // namespace

const director::Sound& Soundtrack::sound_of(const director::Step& step, const scene::Voice& voice) {
    const double seconds = step.end - step.start;
    const auto [line, is_new] =
        lines_.try_emplace(fmt::format("{} {} {} {:.2f} {}", *voice.name, voice.pitch, voice.rate, seconds,
                                       step.sound ? step.sound->string() : step.text));
    try {
        if (step.sound) line->second = director::read_sound(*step.sound);
    } catch (const scene::FileError&) {  // it has gone since the scene was performed
        line->second = spoken_in(seconds, pronounceable(step.text), voice);
    }
    if (is_new && !step.sound) line->second = spoken_in(seconds, pronounceable(step.text), voice);
    return line->second;
}

std::vector<std::int16_t> Soundtrack::mix(const scene::Scene& scene, const director::Performance& performance,
                                          double from, double to) {
    std::vector<float> sum;
    for (const director::Step& step : performance.steps) {
        if (step.text.empty() || step.end <= from || step.start >= to) continue;
        sum.resize(std::size_t((to - from) * rate));
        scene::Voice voice = scene.actors[step.actor].voice;
        if (!voice.name) {
            // The small sound higher, and so does each further round of the cast's three best voices.
            const std::size_t round = step.actor / 3 % 3;
            voice.name = scene::voice_names[step.actor % 3];
            voice.pitch *= (1 + 0.08 * double(round)) *
                           std::clamp(std::sqrt(1.6 / scene.actors[step.actor].height), 1.0, 1.4);
        }
        const director::Sound& sound = sound_of(step, voice);
        const auto end = std::min(sum.size(), std::size_t((step.end - from) * rate));
        for (auto i = std::size_t(std::ceil(std::max(step.start - from, 0.0) * rate)); i < end; ++i) {
            const double place = std::max(from + double(i) / rate - step.start, 0.0) * sound.rate;
            const auto before = std::size_t(place);
            if (before + 1 >= sound.samples.size()) break;
            sum[i] +=
                float(voice.volume * step.loudness) *
                std::lerp(sound.samples[before], sound.samples[before + 1], float(place - double(before)));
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
