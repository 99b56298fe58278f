// Which part leads an action, and which limbs it claims.
#pragma once

#include "director/state/world_state.h"

namespace cueline::director {

/// The part that was drawn on, if it suits. Otherwise the action's own, on the side that is asked for, or
/// else on the right, unless only that hand is full.
scene::Part leading_part(const scene::Action& action, const ActionCall& call, const ActorState& actor);

/// A reach by a knee is a kick, and one by the chest is a bend.
scene::Generator generator_on(const scene::Action& action, scene::Part part);

scene::Limbs limbs_of(const scene::Action::Role& role, scene::Part leading);

/// None unless the action is a gesture: one that leaves the body where it is, and needs nothing brought.
std::optional<scene::Limbs> gesture_limbs(const scene::Action& action, scene::Part leading);

/// The limbs on which the call could be laid over something else. None if it cannot be.
std::optional<scene::Limbs> limbs_to_overlay(const scene::Stage& stage, const ActionCall& call,
                                             const ActorState& actor);

}  // namespace cueline::director
