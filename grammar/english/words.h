// Text as words.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cueline::grammar {

struct Word {
    std::string text;        ///< in small letters, without apostrophes; a number is in digits
    std::string_view typed;  ///< in the text that it came from
    bool is_quoted = false;  ///< a whole quotation; `text` is then as typed
    std::optional<double> number;
};

/// Any script's. Of what is not ASCII, only general punctuation and the degree sign are left out.
bool is_letter_at(std::string_view text, std::size_t at);

/// "Door1" is "door", "1"; "twenty-one" is "21". A comma is a word, and other punctuation is dropped.
std::vector<Word> words_of(std::string_view text);

/// Cut at full stops and the like, but not inside quotations or numbers.
std::vector<std::string_view> sentences_of(std::string_view text);

/// The words of a name run together, so that "light switch", "Lightswitch" and "light_switch" are one.
std::string key_of(std::string_view name);

/// Whether `typed` is a slip of the fingers for `word`.
bool is_slip_for(std::string_view typed, std::string_view word);

}  // namespace cueline::grammar
