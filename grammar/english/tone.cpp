#include "grammar/english/tone.h"

#include "grammar/english/rewording.h"
#include "grammar/english/thesaurus.h"
#include "scene/text.h"

namespace cueline::grammar {
namespace {

constexpr double beat = 1;  // seconds

bool take_tone(std::span<const Word> words, const Lexicon& lexicon, Tone& tone) {
    const PhraseGrammar::Parse parse = lexicon.parse("tone", words);
    if (parse.readings.empty() || parse.readings[0].slots.empty()) return false;
    const Constituent slots{.inner = parse.readings[0].slots};
    // Of two moods, the first is the one that is felt.
    if (const auto mood = std::ranges::find(slots.inner, "mood", &Constituent::key);
        mood != slots.inner.end())
        tone.mood = mood->value;
    if (slots.find("energy") != nullptr) tone.energy = scene::number_in(slots.value_of("energy"));
    if (const auto named = lexicon.actor_called(slots.value_of("addressee"))) tone.addressee = named;
    std::ranges::copy(corrections_in(words), std::back_inserter(tone.corrections));
    return true;
}

}  // namespace

Tone tone_in(std::string_view aside, const Lexicon& lexicon) {
    Tone tone;
    for (std::size_t start = 0, end = 0; start < aside.size(); start = end + 1) {
        end = std::min(aside.find_first_of(",;)", start), aside.size());
        std::vector<Word> words = words_with_forms(aside.substr(start, end - start));
        if (words.empty() || words.size() > longest_sentence || take_tone(words, lexicon, tone)) continue;
        const std::string typed = as_typed(words);
        reword(lexicon, words);
        const auto joint =
            std::ranges::find_if(words, [](const Word& it) { return it.text == "but" || it.text == "and"; });
        if (!take_tone(words, lexicon, tone) && !take_tone({words.begin(), joint}, lexicon, tone))
            tone.rest.push_back(typed);
    }
    return tone;
}

std::optional<double> pause_in(std::string_view aside) {
    const std::string key = key_of(aside);
    if (words_of(aside).size() > 4 || !(key.ends_with("beat") || key.ends_with("pause") || key == "silence"))
        return std::nullopt;
    return key.find("long") != key.npos ? 2 * beat : beat;
}

}  // namespace cueline::grammar
