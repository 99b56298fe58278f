// From the slots of a parsed sentence to its meaning.
#pragma once

#include "grammar/english/referents.h"

namespace cueline::grammar {

/// What the actor whom the discourse addresses is told. Throws Objection.
std::vector<Meaning> interpret(const Constituent& sentence, const Lexicon& lexicon,
                               std::span<const Word> words, Discourse& discourse);

}  // namespace cueline::grammar
