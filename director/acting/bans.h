// What an actor may not do, or cannot.
#pragma once

#include "director/blackboard.h"

namespace cueline::director {

/// Why the actor will not do that to that prop, in their own words. None if they will.
std::optional<std::string> objection_to(const Blackboard& board, std::size_t actor, std::string_view action,
                                        std::optional<std::size_t> prop = {});

/// What the actor is to keep out of. They may leave one that they are already in.
World::Fences fences_for(const Blackboard& board, std::size_t actor);
const planner::Ground& ground_for(const Blackboard& board, std::size_t actor, World::Doors doors);

/// Whether the actor may stay there.
bool may_stand(const Blackboard& board, std::size_t actor, const Vec3& place);

/// Whether a sentence about the one deed is about the other too.
bool is_alike(const grammar::Command& one, const grammar::Command& other);

/// For the drawn steps of this batch, which are kept all the same.
void warn_of_broken_bans(Blackboard& board);

}  // namespace cueline::director
