// Sentences as people write them, which the grammar cannot read whole. Each is taken clause by clause, and
// what is not understood is passed over and named.
#pragma once

#include "grammar/english/predicates.h"

namespace cueline::grammar {

struct Story {
    std::vector<Clause> clauses;  ///< in the order in which they happen
    std::vector<PassedOver> passed;
    std::vector<std::string> corrections;
    std::vector<std::string> doubts;
};

/// Until the sentence names somebody, it is about the addressee. With `may_be_an_order`, one that tells
/// nothing is taken as strictly as a command is. Without, it is about nobody until somebody has been spoken
/// of.
Story story_in(std::string_view sentence, const Lexicon& lexicon, Discourse& discourse, bool may_be_an_order);

/// Whether somebody in it did something, in the past tense.
bool tells_the_past(const Lexicon& lexicon, std::span<const Word> words);

}  // namespace cueline::grammar
