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

/// The middle of the actor, once they are in a posture that the role allows.
Vec3 middle_of(const Performer& who, const scene::Action::Role& role);

/// Throws grammar::Objection if the action makes no sense with the partner as they are.
void check_partner(const Performer& who);

/// Side by side it is the one next to the actor's, and face to face it is the same one, if that is free.
motionlib::Side partners_hand(const Performer& who, motionlib::Side side);

/// The partner's key poses and contacts, in a step of their own. It is yet to be started.
Task partners_task(Performer& who, motionlib::Side side, motionlib::Side theirs);

/// Whether its poses move the feet, and so are made for one distance from the partner.
bool steps_in(const scene::Action& action);

}  // namespace cueline::director
