// Who and what fills the roles of a call, and whether they may.
#pragma once

#include "director/state/show.h"

namespace cueline::director {

// Each throws grammar::Objection.

/// Gives the call the partner and the prop that it leaves unsaid, and checks that those it has are what its
/// action needs. A stroke from a full hand may become another action here.
void fill_roles(const Show& show, ActionCall& call);

/// What was drawn is kept, whatever has been said.
void check_bans(const Show& show, const ActionCall& call);

}  // namespace cueline::director
