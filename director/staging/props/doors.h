// Doors that swing: which way they are worked from either side, with the hand on the handle.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// Whether the actor has only to take it by the handle, so that the planner need not hear of it.
bool opens_by_hand(const Performer& who, PropId door);

/// What a shut door adds to the actor's way. See planner::Toll.
double toll_of(const Performer& who, PropId door, Doors doors);

/// Has those who stand in a door's way step aside. Returns where one who comes from that place takes hold of
/// it.
scene::Mark make_room_to_open(Performer& who, PropId door, const Vec3& from);

/// Opens such a door as an inserted step.
void open_by_hand(Performer& who, PropId door, const std::string& because);

/// Goes to the call's door on the side that the actor is on, and opens or shuts it. One who pushes it open
/// goes through with it. False if the actor is in place but the door is still to be swung, by a push that is
/// not followed: that is a slam, or there is no room.
bool swing_door(Performer& who, const scene::PropState& state);

}  // namespace cueline::director
