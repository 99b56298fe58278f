#include "grammar/english/rewording.h"

#include <utility>

#include <fmt/format.h>

#include "grammar/english/thesaurus.h"
#include "grammar/english/verb_forms.h"

namespace cueline::grammar {
namespace {

constexpr std::size_t most_respellings = 40;

bool is_in_no_dictionary(const Lexicon& lexicon, const Word& word) {
    return !lexicon.knows(word) && !usual_class_of(word.text);
}

void take_for(Word& word, std::string text) {
    word.bases = wordnet::irregular_bases_of(text, WordClass::verb);
    word.text = std::move(text);
    word.is_reworded = true;
}

/// A verb keeps its tense: "wlaking" is "walking".
std::string in_the_form_of(const Word& word, const std::string& correction) {
    if (base_of(correction, WordClass::verb) != correction || correction.ends_with("ing")) return correction;
    return conjugated(correction, word.text.ends_with("ing")                                 ? Tense::ongoing
                                  : word.text.ends_with("ed") && !correction.ends_with("ed") ? Tense::past
                                                                                             : Tense::plain);
}

std::optional<std::string> synonym_for(const Lexicon& lexicon, const Word& word, bool is_a_noun) {
    if (is_a_noun) {
        const auto is_here = [&](const std::string& noun) {
            const auto found = lexicon.nouns.find(key_of(noun));
            return found != lexicon.nouns.end() && !found->second.empty() && found->second.begin()->prop();
        };
        const std::optional<std::string> noun =
            topic_of(word.text) == wordnet::topic::body ? std::nullopt : noun_like(word.text, 1, is_here);
        if (noun) return key_of(*noun);
    }
    return adjective_like(word.text, [&](const std::string& adjective) {
        return lexicon.is_a("feeling", adjective) ||
               (word.text.ends_with("ly") && lexicon.is_a("manner", adjective));
    });
}

std::size_t length_of(const Lexicon& lexicon, const std::string& rule, std::span<const Word> words,
                      std::size_t from) {
    const std::optional<Phrase> phrase =
        from < words.size() ? lexicon.opening(rule, words.subspan(from)) : std::nullopt;
    return phrase ? phrase->end : 0;
}

/// Turns `"Stop!" cried Ada` and `"Stop!" Ada cried` into `Ada cried "Stop!"`. The quotation is the first
/// word. Returns how many words have gone before it.
std::size_t put_speaker_first(const Lexicon& lexicon, std::span<Word> words) {
    const auto length = [&](const std::string& rule, std::size_t from) {
        return length_of(lexicon, rule, words, from);
    };
    if (words.size() < 3) return 0;
    const bool is_inverted = length("party", 1) == 0;
    const std::size_t verb = is_inverted ? 1 : 1 + length("subject", 1);
    if (verb == words.size()) return 0;
    // Any verb will do in `"Shh," went Mia`.
    if (length("saying", verb) == 0 && is_inflected(words[verb]) &&
        (is_inverted ? length("party", 2) > 0 : is_a_verb_of(wordnet::topic::saying, words[verb].text)))
        take_for(words[verb], is_past(words[verb]) ? "said" : "says");
    std::size_t saying = length("saying", verb);
    const std::size_t after = verb + saying;
    std::size_t speaker = is_inverted ? length("subject", after) : verb - 1;
    // In `said Ada, and Tom ran`, he does not say it too.
    if (is_inverted && after + speaker < words.size()) speaker = length("party", after);
    if (speaker == 0 || saying == 0) return 0;
    // The listener goes with the verb in `Ada asked Bob`.
    if (!is_inverted && after + length("thing", after) == words.size()) saying = words.size() - verb;
    const auto at = [&](std::size_t i) { return words.begin() + std::ptrdiff_t(i); };
    if (is_inverted) std::rotate(at(verb), at(after), at(after + speaker));
    std::rotate(at(0), at(1), at(1 + speaker + saying));
    return speaker + saying;
}

}  // namespace

std::vector<std::vector<Word>> respellings(const Lexicon& lexicon, const std::vector<Word>& words) {
    std::vector<std::vector<Word>> all;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::vector<std::string> corrections = is_in_no_dictionary(lexicon, words[i])
                                                         ? lexicon.corrections_of(words[i])
                                                         : std::vector<std::string>();
        if (corrections.empty()) continue;
        const std::vector<std::vector<Word>> before =
            all.empty() ? std::vector(1, words) : std::exchange(all, {});
        for (const std::string& correction : corrections) {
            for (const std::vector<Word>& each : before) {
                if (all.size() < most_respellings)
                    take_for(all.emplace_back(each)[i], in_the_form_of(words[i], correction));
            }
        }
    }
    return all;
}

void reword(const Lexicon& lexicon, std::vector<Word>& words) {
    if (auto respelt = respellings(lexicon, words); !respelt.empty()) words = std::move(respelt.front());
    for (std::size_t i = 0; i < words.size(); ++i) {
        Word& word = words[i];
        if (word.is_quoted || word.number || word.text == "," || lexicon.is_a("weighty", word.text) ||
            lexicon.names_an_actor(word))
            continue;
        const std::optional<WordClass> usual = usual_class_of(word.text);
        const bool is_in_a_phrase =
            i > 0 && (lexicon.is_a("determiner", words[i - 1].text) || words[i - 1].is_optional);
        const bool has_more = i + 1 < words.size() && base_of(words[i + 1].text, WordClass::noun) &&
                              !lexicon.is_a("small-word", words[i + 1].text);
        if (!lexicon.knows(word)) {
            if (auto synonym = synonym_for(lexicon, word, is_in_a_phrase && usual != WordClass::adjective))
                take_for(word, *std::move(synonym));
        }
        word.is_optional =
            usual == WordClass::adverb || usual == WordClass::adjective ||
            (word.text.ends_with("ly") && usual != WordClass::verb && usual != WordClass::noun) ||
            (is_in_a_phrase && has_more && base_of(word.text, WordClass::adjective)) ||
            (is_in_a_phrase && i + 1 < words.size() && lexicon.names_an_actor(words[i + 1]) &&
             topic_of(word.text) == wordnet::topic::person);
    }
    // Patterns leave room for an adverb before their verb, but not inside "looks at".
    for (std::size_t i = 0; i + 2 < words.size(); ++i) {
        const Word& adverb = words[i + 1];
        if (adverb.typed.ends_with("ly") && adverb.is_optional && lexicon.is_a("manner", adverb.text) &&
            lexicon.is_a("adjunct", words[i + 2].text) && usual_class_of(words[i].text) == WordClass::verb)
            std::swap(words[i], words[i + 1]);
    }
}

void put_subject_first(const Lexicon& lexicon, std::vector<Word>& words) {
    const auto at = [&](std::size_t i) { return words.begin() + std::ptrdiff_t(i); };
    const auto length = [&](const std::string& rule, std::size_t from) {
        return length_of(lexicon, rule, words, from);
    };
    for (std::size_t i = 0; i < words.size(); ++i) {
        const bool opens_a_clause = i == 0 || lexicon.is_a("link", words[i - 1].text);
        if (const std::size_t verb = opens_a_clause ? length("fronted", i) : 0; verb > 0) {
            const std::size_t subject = length("subject", i + verb);
            std::rotate(at(i), at(i + verb), at(i + verb + subject));
            i += verb + subject - 1;
        } else if (const std::size_t manner = opens_a_clause ? length("manner", i) : 0;
                   manner > 0 && length("subject", i) == 0 && length("subject", i + manner) > 0) {
            const std::size_t subject = length("subject", i + manner);
            std::rotate(at(i), at(i + manner), at(i + manner + subject));
            i += manner + subject - 1;
        } else if (words[i].is_quoted && opens_a_clause) {
            i += put_speaker_first(lexicon, std::span(words).subspan(i));
        } else if (const std::size_t patient = opens_a_clause ? length("subject", i) : 0; patient > 0) {
            const std::size_t verb_at = i + patient + length("passive", i + patient);
            const std::size_t agent = length("subject", verb_at + 2);
            if (verb_at == i + patient || agent == 0 || words[verb_at + 1].text != "by") continue;
            std::vector<Word> active(at(verb_at + 2), at(verb_at + 2 + agent));
            active.push_back(words[verb_at]);
            active.insert(active.end(), at(i), at(i + patient));
            words.insert(words.erase(at(i), at(verb_at + 2 + agent)), active.begin(), active.end());
        }
    }
}

std::vector<std::string> corrections_in(std::span<const Word> words) {
    std::vector<std::string> corrections;
    for (const Word& word : words) {
        if (word.is_reworded && word.text != ",")
            corrections.push_back(fmt::format("\"{}\" as \"{}\"", word.typed, word.text));
    }
    return corrections;
}

}  // namespace cueline::grammar
