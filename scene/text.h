// Text as people type it and editors save it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/diagnostic.h"

namespace cueline::scene {

inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/// UTF-8 or UTF-16 bytes as UTF-8, without a byte-order mark and with every line ending as "\n".
/// Throws FileError for any other encoding, since guessing one would misread names.
std::string decoded(std::string_view bytes, const std::string& file_name);

/// Columns count characters, not bytes.
TextPlace place_of(std::string_view text, std::size_t offset);

/// Letters to add, drop or change, in any case.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// "; did you mean "walk"?" if `word` looks like a slip for one of `known`, or else nothing.
std::string suggestion(std::string_view word, const std::vector<std::string_view>& known);

// These four work in every script, whatever the locale. Each may change the number of bytes, so an offset in
// the result is not an offset in the text.

/// In small letters, as it is spelt, so that it can be shown.
std::string lowered(std::string_view text);

std::string in_capitals(std::string_view text);

/// With a capital, for a title or the start of a sentence.
std::string capitalised(std::string_view words);

/// The same for texts that differ only in case, such as "Strauß" and "STRAUSS". It is only for comparing.
std::string folded(std::string_view text);

std::string_view trimmed(std::string_view text);

/// The finite number that the whole word is, if it is one.
std::optional<double> number_in(std::string_view word);

/// "walk_backward" as "walk backward".
std::string spoken(std::string_view name);

/// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& words, std::string_view last_joint = "and");

}  // namespace cueline::scene
