// A sign names an action and no more. Whom it is done with, to what, and where to, is chosen here.
#pragma once

#include "director/state/show.h"

namespace cueline::director {

bool is_signed(const Setup& setup, const ActionCall& call);

/// Gives the call the nearest partner, prop or goal that suits its action, where it has none.
/// Throws grammar::Objection if the action needs one and the scene has none.
void choose_for_sign(const Show& show, ActionCall& call);

/// Whether a drawn call of that action would follow its curve. A sign has none, so it is done as if told.
bool follows_a_curve(const scene::Action& action);

}  // namespace cueline::director
