// Text as words.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cueline::grammar {

struct Word {
    std::string text;        ///< in small letters, without apostrophes; a number is in digits
    std::string_view typed;  ///< in the text that it came from
    bool is_quoted = false;  ///< a whole quotation; `text` is then as typed
    std::optional<double> number;
    std::vector<std::string> bases;  ///< that it is an irregular form of
    bool is_optional = false;        ///< a reading may skip it, at a cost
    bool is_reworded = false;        ///< `text` is what it was taken for

    /// Its text, and then all that it could be a form of.
    std::vector<std::string> forms() const;
};

inline constexpr std::size_t longest_sentence = 80;  // words

/// As they were typed, without the commas at their ends.
std::string as_typed(std::span<const Word> words);

/// Any script's. Of what is not ASCII, only general punctuation and the degree sign are left out.
bool is_letter_at(std::string_view text, std::size_t at);

/// "Door1" is "door", "1"; "twenty-one" is "21". A comma is a word, and so is a colon, a bracket or a dash,
/// which read as commas. Other punctuation is dropped.
std::vector<Word> words_of(std::string_view text);

/// Cut at full stops and the like, but not inside quotations or numbers, nor after "Mr."
std::vector<std::string_view> sentences_of(std::string_view text);

/// The words of a name run together, so that "light switch", "Lightswitch" and "light_switch" are one.
std::string key_of(std::string_view name);

/// Whether `typed` is a slip of the fingers for `word`.
bool is_slip_for(std::string_view typed, std::string_view word);

}  // namespace cueline::grammar
