#include "app/view/synthesis.h"

#include <random>

#include "director/load/sound.h"

namespace cueline::view {
namespace {

/// A sound that swells, and then dies away.
struct Partial {
    double hertz = 0;
    double gain = 0;
    double decay = 1;  ///< seconds in which it falls to a third
};

/// What is struck rings at two pitches, under a band of noise.
struct Timbre {
    std::array<Partial, 2> tones;
    Partial hiss;
    double attack = 0.001;  ///< seconds
    double rasp = 0;        ///< times a second that it catches and slips
};

// clang-format off
constexpr std::array<Timbre, scene::count_of<scene::Noise>> noises{{
    {},                                                                          // none
    {{{{70, 0.45, 0.07}, {135, 0.25, 0.04}}}, {450, 0.5, 0.035}, 0.003},         // thud
    {{{{190, 0.3, 0.025}, {420, 0.2, 0.015}}}, {1100, 0.35, 0.008}},             // knock
    {{{{230, 0.12, 0.012}}}, {2200, 0.8, 0.018}},                                // slap
    {{{{1700, 0.08, 0.004}}}, {3600, 0.35, 0.005}, 0.0003},                      // click
    {{{{2350, 0.2, 0.09}, {3900, 0.1, 0.05}}}, {5000, 0.15, 0.003}, 0.0003},     // clink
    {{{{150, 0.4, 0.045}, {360, 0.15, 0.06}}}, {900, 0.2, 0.008}, 0.002},        // bounce
    {{{{62, 0.4, 0.12}, {150, 0.3, 0.06}}}, {750, 0.65, 0.05}},                  // slam
    {{{{560, 0.04, 0.14}, {1130, 0.025, 0.12}}}, {1600, 0.07, 0.1}, 0.06, 42},   // creak
    {{{{110, 0.04, 0.1}}}, {750, 0.22, 0.12}, 0.04, 27},                         // scrape
    {{}, {900, 0.2, 0.07}, 0.07},                                                // whoosh
}};

constexpr Timbre hard_step{{{{115, 0.11, 0.018}, {310, 0.04, 0.01}}}, {1300, 0.16, 0.014}, 0.002};
constexpr Timbre hollow_step{{{{95, 0.15, 0.035}, {220, 0.07, 0.025}}}, {800, 0.12, 0.012}, 0.002};
constexpr Timbre soft_step{{{{80, 0.08, 0.025}}}, {600, 0.07, 0.035}, 0.01};
constexpr Timbre crunching_step{{{{90, 0.05, 0.02}}}, {2400, 0.14, 0.05}, 0.012, 90};
// clang-format on

const Timbre& timbre_of(scene::Noise noise) {
    return noises[index(noise)];
}

const Timbre& timbre_of(scene::Ground ground) {
    using scene::Ground;
    if (ground == Ground::boards) return hollow_step;
    if (ground == Ground::gravel) return crunching_step;
    return ground == Ground::carpet || ground == Ground::grass || ground == Ground::sand ? soft_step
                                                                                         : hard_step;
}

}  // namespace

std::vector<float> synthesised(const SoundEffect& effect) {
    constexpr double rate = director::sound_rate;
    const Timbre& timbre =
        std::visit([](auto source) -> const Timbre& { return timbre_of(source); }, effect.source);
    std::mt19937 random(std::uint32_t(std::llround(effect.time * 1000)));
    const auto chance = [&] { return 2 * double(random()) / double(std::mt19937::max()) - 1; };
    const double pitch = 1 + 0.07 * chance();

    double slowest = timbre.hiss.gain > 0 ? timbre.hiss.decay : 0;
    for (const Partial& tone : timbre.tones) slowest = std::max(slowest, tone.gain > 0 ? tone.decay : 0);
    std::vector<float> samples(std::size_t(std::min(timbre.attack + 7 * slowest, longest_effect) * rate));

    // A state-variable filter makes the band of noise, which is scaled to be as loud at any pitch.
    const double tuning = 2 * std::sin(scene::pi * pitch * timbre.hiss.hertz / rate);
    double low = 0;
    double band = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const double time = double(i) / rate;
        const auto level = [&](const Partial& partial) {
            return partial.gain * std::exp(-std::max(time - timbre.attack, 0.0) / partial.decay);
        };
        low += tuning * band;
        band += tuning * (chance() - low - band);
        double sample = level(timbre.hiss) * band / std::sqrt(tuning);
        for (const Partial& tone : timbre.tones)
            sample += level(tone) * std::sin(2 * scene::pi * pitch * tone.hertz * time);
        const double slip = 1 - 0.8 * std::fmod(timbre.rasp * time * (1 + time), 1);
        samples[i] = float(effect.loudness * std::min(time / timbre.attack, 1.0) * slip * sample);
    }
    return samples;
}

}  // namespace cueline::view
