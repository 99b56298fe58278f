#pragma once

#include "director/state/show.h"

namespace cueline::director {

/// What the actor says to a question that is put now. Throws grammar::Objection if it is not clear what it is
/// about.
std::string answer(const Show& show, ActorId actor, const grammar::Question& question);

}  // namespace cueline::director
