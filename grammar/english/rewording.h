// Makes a sentence's words into ones that the grammar has, as far as spelling and the thesaurus allow.
#pragma once

#include "grammar/english/lexicon.h"

namespace cueline::grammar {

/// The sentence with the words that no dictionary has taken for slips, in each way that they could be, the
/// likeliest first. None if it has no such word.
std::vector<std::vector<Word>> respellings(const Lexicon& lexicon, const std::vector<Word>& words);

/// Slips are mended, nouns and adverbs become their synonyms, and what only colours the sentence becomes
/// optional. Verbs are left, since which word is one is not yet known.
void reword(const Lexicon& lexicon, std::vector<Word>& words);

/// Puts whoever acts first, in "Enter Jack", "Slowly, Ada rises", "'No,' said Mia" and "Bob is hugged by
/// Ada".
void put_subject_first(const Lexicon& lexicon, std::vector<Word>& words);

/// "dor" as "door", for each word that was reworded.
std::vector<std::string> corrections_in(std::span<const Word> words);

}  // namespace cueline::grammar
