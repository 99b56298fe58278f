// The synthesiser. No time in a plan depends on it: what it says is fitted to the time that a line has.
#pragma once

#include "director/load/sound.h"
#include "director/result/performance.h"

namespace cueline::director {

/// An actor's voice, in the mood of one line. The numbers are multiples of the voice's own.
struct Voice {
    std::size_t number = 0;  ///< into scene::voice_names
    double rate = 1;
    double size = 1;  ///< it raises the pitch and the timbre together, as a smaller throat does
    double pitch = 1;
    double melody = 1;
    double volume = 1;
};

Voice voice_of(const scene::Scene& scene, const Performance& performance, const Step& line);

/// A text at the voice's own pace. Times are seconds.
struct Pronunciation {
    struct Phone {
        std::string name;  ///< as the CMU dictionary has it, or "pau"
        double end = 0;
        bool is_stressed = false;
    };
    struct Word {
        std::string text;  ///< in small letters, without an apostrophe
        double stress = 0;
        bool is_content = false;  ///< and no article, preposition or the like
        std::string punctuation;  ///< after it
    };
    std::vector<Phone> phones;  ///< none if the text has no English in it
    std::vector<Word> words;

    /// For how many of the seconds that it is given the voice speaks. It does not drawl to fill a long time.
    double length_within(double seconds, const Voice& voice) const;
};

// These are safe on any thread.
Pronunciation pronunciation_of(const std::string& text, const Voice& voice);
Sound spoken_in(double seconds, const std::string& text, const Voice& voice);

}  // namespace cueline::director
