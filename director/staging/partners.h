// Bringing two actors together for an action that they share.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// Walks to where the action is done from, unless it can be done from here. Says so, and returns false, if it
/// cannot.
bool go_to_partner(Performer& who);

/// The partner takes a posture that suits, and turns to face the actor if the action is done face to face.
/// They do that as the actor comes near, and no sooner.
void get_partner_ready(Performer& who);

/// The hand that was drawn on or asked for, or else the one on the partner's side, unless it is full.
motionlib::Side hand_for_partner(const Performer& who);

/// The partner's side of the call.
StepId insert_partner_step(Performer& who, scene::Limbs limbs);

/// Whether its poses move the feet, and so are made for one distance from the partner.
bool steps_in(const scene::Action& action);

}  // namespace cueline::director
