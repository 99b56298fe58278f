#include "director/acting/voice.h"

#include <mutex>
#include <numeric>
#include <utility>

#include <flite/flite.h>

#include "scene/mood.h"

extern "C" {
cst_voice* register_cmu_us_slt(const char* folder);
cst_voice* register_cmu_us_rms(const char* folder);
cst_voice* register_cmu_us_awb(const char* folder);
cst_voice* register_cmu_us_kal16(const char* folder);
}

namespace cueline::director {
namespace {

constexpr std::size_t most_pronunciations = 5000;  // that are kept
constexpr std::size_t longest_reading = 4000;  // letters; the synthesiser's time and memory grow with them

/// In the order of scene::voice_names.
struct Speaker {
    cst_voice* (*make)(const char*);
    double spread;  ///< of its pitch, in hertz
};
constexpr std::array<Speaker, 4> speakers{{{register_cmu_us_slt, 27},
                                           {register_cmu_us_rms, 20},
                                           {register_cmu_us_awb, 24},
                                           {register_cmu_us_kal16, 12}}};

/// Flite reads nothing but ASCII.
std::string pronounceable(const std::string& text) {
    std::string plain;
    for (std::size_t i = 0; i < text.size() && plain.size() < longest_reading; ++i) {
        if (text.compare(i, 3, "\u2019") == 0) plain += '\'';
        if (static_cast<signed char>(text[i]) > 0) plain += text[i];
    }
    return plain;
}

using Synthesis = std::unique_ptr<cst_utterance, decltype(&delete_utterance)>;

/// `prepare` sets the utterance's features. Null if Flite fails.
template <class Prepare>
Synthesis synthesised(const std::string& text, const Voice& voice, Prepare prepare) {
    [[maybe_unused]] static const int is_ready = flite_init();
    cst_utterance* utterance = new_utterance();
    utt_set_input_text(utterance, pronounceable(text).c_str());
    prepare(utterance->features);
    return {flite_do_synth(utterance, speakers[voice.number].make(nullptr), utt_synth), delete_utterance};
}

Pronunciation pronounced(const std::string& text, const Voice& voice) {
    // The times are known before the first sample is made, and making those is most of the work.
    const Synthesis utterance = synthesised(text, voice, [](cst_features* features) {
        cst_audio_streaming_info* stream = new_audio_streaming_info();
        stream->asc = [](const cst_wave*, int, int, int, cst_audio_streaming_info*) {
            return CST_AUDIO_STREAM_STOP;
        };
        feat_set(features, "streaming_info", audio_streaming_info_val(stream));
        feat_set_float(features, "duration_stretch", 1);
    });
    Pronunciation result;
    if (!utterance) return result;
    const cst_item* last_word = nullptr;
    for (const cst_item* phone = relation_head(utt_relation(utterance.get(), "Segment")); phone != nullptr;
         phone = item_next(phone)) {
        const double start = result.phones.empty() ? 0 : result.phones.back().end;
        const bool is_stressed = ffeature_string(phone, "ph_vc")[0] == '+' &&
                                 ffeature_string(phone, "R:SylStructure.parent.stress")[0] == '1';
        result.phones.push_back({item_name(phone), item_feat_float(phone, "end"), is_stressed});
        const cst_item* word = path_to_item(phone, "R:SylStructure.parent.parent");
        if (word == nullptr) continue;
        if (std::exchange(last_word, word) != word) {
            result.words.push_back({item_name(word), start,
                                    ffeature_string(word, "gpos") == std::string_view("content"),
                                    ffeature_string(word, "R:Token.parent.punc")});
        }
        if (is_stressed) result.words.back().stress = start;
    }
    if (result.words.empty()) result.phones.clear();
    return result;
}

std::mutex flite_mutex;

}  // namespace

Voice voice_of(const scene::Scene& scene, const Performance& performance, const Step& line) {
    const scene::CastMember& member = performance.stage[line.actor];
    const scene::Voice own = member.is_extra() ? scene::Voice() : scene.actors[line.actor].voice;
    const scene::Mood& mood =
        *performance.stage[performance.mood_at(line.actor, std::midpoint(line.start, line.end))].mood;
    Voice voice{0, own.rate, own.pitch, mood.pitch, mood.melody, own.volume * mood.volume * line.loudness};
    if (own.name) {
        voice.number =
            std::size_t(std::ranges::find(scene::voice_names, *own.name) - scene::voice_names.begin());
        return voice;
    }
    // There is one high voice and two low ones, so those who share one are told apart by its size.
    const scene::Appearance& looks = member.appearance;
    const std::size_t place = line.actor;
    voice.number = looks.kind == scene::BodyKind::mannequin ? place % 3
                   : looks.is_female() || looks.is_child()  ? 0
                                                            : 1 + place / 2 % 2;
    voice.size *= (1 + 0.05 * double(place / 2 % 3)) * std::clamp(std::sqrt(1.6 / member.height), 1.0, 1.4);
    return voice;
}

double Pronunciation::length_within(double seconds, const Voice& voice) const {
    return phones.empty() ? seconds : std::min(seconds, 1.5 * phones.back().end / voice.rate);
}

Pronunciation pronunciation_of(const std::string& text, const Voice& voice) {
    static std::map<std::pair<std::size_t, std::string>, Pronunciation> known;
    const std::scoped_lock lock(flite_mutex);
    if (known.size() > most_pronunciations) known.clear();
    const auto [entry, is_new] = known.try_emplace({voice.number, text});
    if (is_new) entry->second = pronounced(text, voice);
    return entry->second;
}

Sound spoken_in(double seconds, const std::string& text, const Voice& voice) {
    const Pronunciation natural = pronunciation_of(text, voice);
    if (natural.phones.empty()) return {};
    // Played back `size` times as fast, speech that is made as much too slow lasts as long and sounds higher.
    const double length = natural.length_within(seconds, voice);
    const std::scoped_lock lock(flite_mutex);
    const Synthesis utterance = synthesised(text, voice, [&](cst_features* features) {
        feat_set_float(features, "duration_stretch",
                       float(std::max(length * voice.size / natural.phones.back().end, 0.2)));
        feat_set_float(features, "f0_shift", float(voice.pitch));
        feat_set_float(features, "int_f0_target_stddev", float(speakers[voice.number].spread * voice.melody));
    });
    if (!utterance) return {};
    const cst_wave& wave = *utt_wave(utterance.get());
    Sound sound{.rate = int(std::clamp(wave.num_samples / length, 1.0, 1e9))};
    for (const short sample : std::span(wave.samples, std::size_t(wave.num_samples)))
        sound.samples.push_back(float(sample) / 32768);
    return sound;
}

}  // namespace cueline::director
