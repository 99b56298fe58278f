// Who a clause is about.
#pragma once

#include "grammar/english/referents.h"

namespace cueline::grammar {

/// The one actor whom the terminal `<name>` has read as that key. Throws Objection if several answer to it.
std::size_t actor_named(const Lexicon& lexicon, const std::string& key);

/// From the slots of the rule `subject`. Throws Objection if there is no telling.
std::vector<std::size_t> actors_meant_by(const Constituent& subject, const Lexicon& lexicon,
                                         const Discourse& discourse);

}  // namespace cueline::grammar
