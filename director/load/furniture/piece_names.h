// The words by which a piece is found, and spoken of.
#pragma once

#include "director/load/furniture/catalogue.h"

namespace cueline::director::furniture {

/// Without case or punctuation.
std::vector<std::string> plain_words(std::string_view text);

/// The words that say what it is, of which the last is the noun: "rattan chair" of "Rattan chair with
/// cushion".
std::vector<std::string> noun_phrase(const Piece& piece);

/// As its name is written inside a sentence.
std::string name_in_a_sentence(const Piece& piece);

/// Those in which each word of the query begins a word of the name, the tags, the category, the kind, the id
/// or the author. The best come first, so chairs come before what is only tagged as one.
std::vector<const Piece*> search(const Catalogue& catalogue, std::string_view query);

}  // namespace cueline::director::furniture
