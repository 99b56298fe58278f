// What one does while others talk, or nothing happens.
#pragma once

#include "director/acting/accents.h"
#include "director/acting/attention.h"

namespace cueline::director {

/// At the ends of the sentences that they are listening to. They are in order, and do not overlap.
std::vector<Pulse> nods_of(const Company& company, ActorId actor, std::span<const Fixation> fixations);

/// For each arm, in order: the stances that it takes when it has long had nothing to do.
std::array<std::vector<ArmPhrase>, 2> stances_of(const Company& company, ActorId actor);

}  // namespace cueline::director
