// The forms of English verbs, in both directions. Replies, captions and the parser all get them here.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cueline::grammar {

enum class Tense : std::uint8_t {
    plain,    ///< "hug"
    present,  ///< "hugs"
    past,     ///< "hugged"
    ongoing,  ///< "hugging"
};

std::string conjugated(std::string_view verb, Tense tense);

/// What an inflected word could be a form of: "waving" gives "wav" and "wave".
std::vector<std::string> stems_of(const std::string& word);

/// The text of irregular_verbs.txt.
std::string_view irregular_verbs();

}  // namespace cueline::grammar
