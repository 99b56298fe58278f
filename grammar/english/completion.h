// What could be typed next.
#pragma once

#include "grammar/english/lexicon.h"

namespace cueline::grammar {

/// The whole text, with its last word finished in each way that the grammar could go on. After a space, only
/// what is in the scene is offered. Names come first, and then the verbs of actions.
std::vector<std::string> completions_of(std::string_view text, const Lexicon& lexicon);

}  // namespace cueline::grammar
