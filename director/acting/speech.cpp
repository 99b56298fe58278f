#include "director/acting/speech.h"

#include <algorithm>
#include <memory>

#include <sndfile.h>

#include "scene/diagnostic.h"
#include "scene/limits.h"
#include "scene/text.h"

namespace cueline::director {

double time_to_say(std::string_view text) {
    constexpr double syllable = 0.21;
    constexpr double breath = 0.25;
    const auto is_one_of = [](char letter, std::string_view letters) {
        return letters.find(letter) != letters.npos;
    };
    double seconds = 0.35;
    char before = ' ';
    for (const char letter : scene::lowered(text)) {
        const bool starts_a_vowel = is_one_of(letter, "aeiouy") && !is_one_of(before, "aeiouy");
        const bool starts_another_script = (static_cast<unsigned char>(letter) & 0xc0) == 0xc0;
        if (starts_a_vowel || is_one_of(letter, "0123456789")) seconds += syllable;
        if (starts_another_script) seconds += syllable / 2;
        if (letter == ' ' && is_one_of(before, ",.;:!?")) seconds += breath;
        before = letter;
    }
    return std::max(seconds, 0.6);
}

Sound read_sound(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!is_regular_file(file, ignored)) throw scene::FileError(file.string(), "there is no such file");
    SF_INFO format{};
    const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> source(sf_open(file.c_str(), SFM_READ, &format),
                                                             sf_close);
    if (!source)
        throw scene::FileError(file.string(),
                               std::string("is not a sound that can be read: ") + sf_strerror(nullptr));
    Sound sound{.rate = format.samplerate};
    constexpr sf_count_t block = 4096;
    std::vector<float> frames(std::size_t(block * format.channels));
    while (const sf_count_t count = sf_readf_float(source.get(), frames.data(), block)) {
        for (sf_count_t i = 0; i < count * format.channels; ++i) {
            if (i % format.channels == 0) sound.samples.push_back(0);
            sound.samples.back() += frames[std::size_t(i)] / float(format.channels);
        }
        if (sound.seconds() > scene::limits::seconds)
            throw scene::FileError(file.string(), "is longer than an hour");
    }
    if (sound.seconds() < 0.01) throw scene::FileError(file.string(), "holds no sound");
    return sound;
}

}  // namespace cueline::director
