#include "director/acting/speech.h"

#include <algorithm>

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

}  // namespace cueline::director
