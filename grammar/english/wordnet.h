// Princeton's WordNet, read from the files that Debian's wordnet-base installs. Each file is read when it is
// first needed, and searched as it is. Everything here is safe on any thread, and throws FileError if a file
// is missing.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cueline::grammar::wordnet {

enum class WordClass : std::uint8_t { noun, verb, adjective, adverb };

/// One meaning, which several words may share.
struct Sense {
    WordClass word_class = WordClass::noun;
    std::size_t offset = 0;  ///< in the data file of its class

    auto operator<=>(const Sense&) const = default;
};

/// The numbers of the few of WordNet's lexicographer files that matter here.
namespace topic {
inline constexpr int artifact = 6, body = 8, communication = 10, feeling = 12, food = 13, person = 18,
                     plant = 20, bodily = 29, saying = 32, emotion = 37, motion = 38;
}

/// The symbols of its pointers.
namespace link {
inline constexpr std::string_view broader = "@", narrower = "~", similar = "&", derived = "+",
                                  adjective = "\\";
}

struct Entry {
    int topic = 0;
    std::vector<std::string> words;  ///< in small letters, with `_` for a space
    std::vector<std::pair<std::string_view, Sense>> links;

    std::vector<Sense> linked(std::string_view symbol) const;
};

/// The commonest first. None if the word is not listed in just that form.
std::vector<Sense> senses_of(std::string_view word, WordClass word_class);

Entry entry_for(Sense sense);

/// What it is an irregular form of: "sat" gives "sit".
std::vector<std::string> irregular_bases_of(std::string_view word, WordClass word_class);

/// How often it was met as that in the texts that WordNet was tagged on.
int uses_of(std::string_view word, WordClass word_class);

}  // namespace cueline::grammar::wordnet
