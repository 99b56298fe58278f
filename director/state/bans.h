// What an actor may not do, or cannot.
#pragma once

#include "director/state/show.h"

namespace cueline::director {

/// An action, with as much as is known of what it is done to.
struct Deed {
    ActionId action;
    std::optional<PropId> prop;
    std::optional<Entity> goal;
    std::optional<grammar::Bearing> bearing;
};

/// Why the actor will not do that, in their own words. None if they will.
std::optional<std::string> objection_to(const Show& show, ActorId actor, const Deed& deed);

/// What the actor is to keep out of. They may leave one that they are already in.
WorldState::Fences fences_for(const Show& show, ActorId actor);

/// Whether the actor may stay there.
bool may_stand(const Show& show, ActorId actor, const Vec3& place);

/// Whether a sentence about the one deed is about the other too.
bool is_alike(const scene::Stage& stage, const grammar::Command& one, const grammar::Command& other);

/// For the drawn steps of this batch, which are kept all the same.
scene::Diagnostics broken_bans(const Show& show);

}  // namespace cueline::director
