#include "director/acting/utterance.h"

#include <utility>

#include "director/load/dice.h"
#include "scene/easing.h"

namespace cueline::director {
namespace {

using scene::Feature;

// Seconds.
constexpr double shortest_shape = 0.07;
constexpr double lips_lead = 0.035;  // ahead of the sound
constexpr double change_of_shape = 0.065;

/// The shape that a phone makes, and how fully. What the lips have no part in is a slight one.
std::pair<Feature, double> viseme_of(const std::string& phone) {
    using enum Feature;
    static const std::vector<std::tuple<std::string_view, Feature, double>> groups{
        {" aa ae ay aw ", aa, 1},
        {" ah ", aa, 0.7},
        {" eh ey ", ee, 1},
        {" ih iy y ", ih, 1},
        {" ax axr hh k g ng l ", ih, 0.7},
        {" ao ow oy ", oh, 1},
        {" uw uh w ", oo, 1},
        {" r er ", oo, 0.6},
        {" p b m ", pp, 1},
        {" f v ", ff, 1},
        {" s z sh zh ch jh ", ss, 1},
        {" t d n th dh ", ss, 0.7}};
    for (const auto& [phones, feature, size] : groups) {
        if (phones.find(" " + phone + " ") != phones.npos) return {feature, size};
    }
    return {pp, 0};
}

bool closes_the_lips(Feature feature) {
    return feature == Feature::pp || feature == Feature::ff;
}

/// The loudness of each stretch of a sound, and about its pitch in hertz, which is high for a hiss.
struct Grain {
    double level = 0;
    double brightness = 0;
};

std::vector<Grain> grains_of(const Sound& sound, double seconds) {
    const auto size = std::size_t(std::max(shortest_shape * sound.rate, 2.0));
    std::vector<Grain> grains;
    for (std::size_t first = 0; first + size <= sound.samples.size() && double(first) < seconds * sound.rate;
         first += size) {
        const auto samples = Eigen::ArrayXf::Map(&sound.samples[first], Eigen::Index(size));
        const double level = std::sqrt((samples - samples.mean()).square().mean());
        const double slope = std::sqrt((samples.tail(size - 1) - samples.head(size - 1)).square().mean());
        grains.push_back({level, slope / (level + 1e-9) * sound.rate / (2 * scene::pi)});
    }
    std::vector<Grain> sorted = grains;
    std::ranges::sort(sorted, {}, &Grain::level);
    for (Grain& grain : grains) grain.level /= std::max(sorted[sorted.size() * 19 / 20].level, 0.004);
    return grains;
}

}  // namespace

Utterance::Utterance(const Line& line) : span_(line) {
    const Pronunciation natural = pronunciation_of(line.text, line.voice);
    try {
        if (line.sound) {
            follow_sound(line, read_sound(*line.sound), natural);
            return;
        }
    } catch (const scene::FileError&) {  // it has gone since the scene was performed
        shapes_.resize(1);
    }
    natural.phones.empty() ? babble(line) : follow_phones(line, natural);
}

/// Of two that come too close together, one that shuts the lips is never the one that is lost.
void Utterance::add(const Shape& shape) {
    Shape& last = shapes_.back();
    if (shape.start - last.start >= shortest_shape) return shapes_.push_back(shape);
    const bool must_stay = closes_the_lips(last.feature) ||
                           (last.feature < Feature::pp && last.size >= 0.8 && closes_the_lips(shape.feature));
    if (must_stay) return shapes_.push_back({last.start + shortest_shape, shape.feature, shape.size});
    last = {last.start, shape.feature, shape.size};
}

void Utterance::follow_phones(const Line& line, const Pronunciation& natural) {
    const double length = natural.length_within(line.end - line.start, line.voice);
    const auto time_of = [&](double own) { return line.start + own * length / natural.phones.back().end; };
    const double effort = std::clamp(0.55 + 0.35 * line.voice.volume, 0.6, 1.1);
    double start = 0;
    for (const Pronunciation::Phone& phone : natural.phones) {
        const auto [feature, size] = viseme_of(phone.name);
        const bool is_a_vowel = feature < Feature::pp;
        add({time_of(std::exchange(start, phone.end)) - lips_lead, feature,
             std::min(size * (is_a_vowel ? effort * (phone.is_stressed ? 1.05 : 0.75) : 1), 1.0)});
    }
    add({line.start + length, Feature::pp, 0});
    span_.end = line.start + length;
    words = natural.words;
    for (Pronunciation::Word& word : words) word.stress = time_of(word.stress);
}

void Utterance::follow_sound(const Line& line, const Sound& sound, const Pronunciation& natural) {
    constexpr double quiet = 0.12;
    const std::vector<Grain> grains = grains_of(sound, line.end - line.start);
    const auto time_of = [&](std::size_t grain) { return line.start + double(grain) * shortest_shape; };
    Span heard{HUGE_VAL, 0};
    for (std::size_t i = 0; i < grains.size(); ++i) {
        const auto [level, brightness] = grains[i];
        if (level > quiet) heard = {std::min(heard.start, time_of(i)), time_of(i + 1)};
        const Feature feature = brightness > 2400   ? Feature::ss
                                : brightness > 1100 ? Feature::ee
                                : brightness > 450  ? Feature::aa
                                                    : Feature::oh;
        shapes_.push_back({time_of(i) - lips_lead, feature,
                           scene::ramp(level, quiet / 2, feature == Feature::ss ? 0.3 : 1.1)});
    }
    shapes_.push_back({time_of(grains.size()), Feature::pp, 0});
    if (heard.start > heard.end || natural.words.empty()) return;

    // The words are spread over what is heard, and each stress then goes to the loudest moment near it.
    words = natural.words;
    for (Pronunciation::Word& word : words) {
        const double even =
            std::lerp(heard.start, heard.end,
                      scene::ramp(word.stress, natural.phones[0].end, natural.phones.back().end));
        const auto middle =
            std::min(std::ptrdiff_t((even - line.start) / shortest_shape), std::ssize(grains) - 1);
        const auto loudest = std::ranges::max_element(
            grains.begin() + std::max<std::ptrdiff_t>(middle - 2, 0),
            grains.begin() + std::min(middle + 3, std::ssize(grains)), {}, &Grain::level);
        word.stress = time_of(std::size_t(loudest - grains.begin()));
    }
}

/// For a language that the synthesiser does not have: syllables of no meaning, some of them stressed.
void Utterance::babble(const Line& line) {
    if (std::ranges::none_of(line.text, [](char letter) { return static_cast<signed char>(letter) < 0; }))
        return;
    Dice dice(0, line.text);
    for (double time = line.start + 0.1; time < line.end - 0.3;) {
        add({time, Feature(scene::index(Feature::pp) + dice.below(3)), 0.8});
        add({time + 0.08, Feature(scene::index(Feature::aa) + dice.below(5)), dice.between(0.5, 0.95)});
        if (dice.below(2) == 0) words.push_back({.stress = time + 0.08, .is_content = true});
        time += dice.between(0.18, 0.27);
    }
    add({line.end - 0.1, Feature::pp, 0});
}

void Utterance::shape_mouth(double time, scene::Face& face) const {
    const double speaking =
        scene::ease(time - span_.start, -0.1, 0.12) * scene::ease(time - span_.end, 0.3, 0);
    face.between(Feature::grin, Feature::grimace) *= 1 - 0.9 * speaking;
    face.between(Feature::smile, Feature::smirk) *= 1 - 0.3 * speaking;
    const auto begun = [&](const Shape& shape) {
        return scene::ease(time - shape.start, -change_of_shape / 2, change_of_shape / 2);
    };
    const auto end = std::ranges::upper_bound(shapes_, time + change_of_shape / 2, {}, &Shape::start);
    const Shape& now = *std::prev(end);
    face[now.feature] += begun(now) * now.size;
    if (&now != shapes_.data()) face[(&now - 1)->feature] += (1 - begun(now)) * (&now - 1)->size;
}

}  // namespace cueline::director
