#pragma once

#include "director/acting/situation.h"

namespace cueline::director {

/// What the actor says to a question that is put now. Throws grammar::Objection if it is not clear what it is
/// about.
std::string answer(const Blackboard& board, std::size_t actor, const grammar::Question& question);

}  // namespace cueline::director
