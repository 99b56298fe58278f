// From what was drawn for a crowd's leader to a motion of their own for each extra.
#pragma once

#include "director/load/setup.h"
#include "director/load/standing_room.h"

namespace cueline::director {

/// The line on the floor of the first path that is drawn for that leader.
std::optional<scene::Curve> first_path_of(const grammar::ParseTree& tree, ActorId leader);

/// Moves the leader's motions onto the leader's own way, and adds the others' to the tree and to the crowd's
/// `followings`. The extras' places are not among those `taken`; the places where they end will be.
void share_out_motions(Setup& setup, CastCrowd& crowd, const StandingRoom& room, TakenPlaces& taken);

}  // namespace cueline::director
