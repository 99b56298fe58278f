// Where the extras of a crowd stand at the start.
#pragma once

#include "director/load/dice.h"
#include "director/load/standing_room.h"

namespace cueline::director {

/// Vacant places that are scattered over the outline: as many as the crowd's count, or as it can hold. They
/// are not yet taken.
std::vector<Vec3> scatter(const scene::Crowd& crowd, const StandingRoom& room, const TakenPlaces& taken,
                          Dice& dice);

/// Draws neighbours together in twos, threes and fours who face each other. Each ring is a list of numbers
/// into `marks`, whose places are taken both before and after.
std::vector<std::vector<std::size_t>> form_rings(const scene::Crowd& crowd, const StandingRoom& room,
                                                 TakenPlaces& taken, Dice& dice,
                                                 std::vector<scene::Mark>& marks);

}  // namespace cueline::director
