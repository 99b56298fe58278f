// A context-free grammar whose rules fill slots, and its parser. It knows no English: english.grammar does.
#pragma once

#include <bitset>
#include <functional>
#include <map>
#include <set>
#include <span>

#include "grammar/english/words.h"
#include "scene/excerpt.h"

namespace cueline::grammar {

/// A piece of meaning: a value, or more slots.
struct Constituent {
    std::string key;
    std::string value;
    std::vector<Constituent> inner;
    std::size_t from = 0;  ///< the words that it covers
    std::size_t to = 0;

    /// The last with that key.
    const Constituent* find(std::string_view wanted) const;
    std::string value_of(std::string_view wanted) const;
};

/// A way to read the words from some place up to `end`.
struct Phrase {
    std::size_t end = 0;
    double cost = 0;
    std::vector<Constituent> slots;
    std::bitset<longest_sentence> skipped;  ///< of the words that are optional
};

class PhraseGrammar {
public:
    /// Throws FileError.
    PhraseGrammar(std::string_view text, const std::string& file_name,
                  const std::set<std::string_view>& terminals);

    /// Gives a rule one more way to be read, ahead of its own and behind those that were added before. A
    /// match also fills `slot`. The pattern may fill only the slots that are `allowed`. Throws FileError.
    void extend(const std::string& rule, const scene::Excerpt& pattern, const Constituent& slot,
                const std::vector<std::string_view>& allowed);

    /// For a name in angle brackets that no rule has: the ways in which the words from a place are that.
    using Terminal = std::function<std::vector<Phrase>(const std::string& name, std::size_t from)>;

    struct Parse {
        std::vector<Phrase> readings;  ///< of all the words, the cheapest first
        std::vector<Phrase> openings;  ///< of only the first so many
        std::size_t farthest = 0;      ///< how many words any reading got through

        // What a reading of all the words could go on with.
        std::set<std::string_view> next_words;
        std::set<std::string_view> next_terminals;
    };
    Parse parse(const std::string& start, std::span<const Word> words, const Terminal& terminal) const;

    const std::set<std::string, std::less<>>& vocabulary() const { return vocabulary_; }

private:
    struct Pattern {
        enum class Form : std::uint8_t { sequence, choice, optional, repeat, word, rule, fill };
        Form form = Form::sequence;
        std::string name;   ///< a word, a rule, or a slot to fill
        std::string value;  ///< the slot that a rule goes into, or what one is filled with
        std::vector<Pattern> parts;
    };
    class Reader;
    class Parser;

    std::map<std::string, Pattern> rules_;
    std::map<std::string, std::ptrdiff_t> extensions_;  ///< how many each rule has had
    std::set<std::string_view> terminals_;
    std::set<std::string, std::less<>> vocabulary_;
    std::set<std::string, std::less<>> fillers_;
};

/// The text of english.grammar.
std::string_view english_rules();

}  // namespace cueline::grammar
