// The show from now on, as last timed: the journeys, which can give way, and the claims of all else.
#pragma once

#include "director/state/show.h"
#include "director/traffic/claims.h"

namespace cueline::director {

/// Laps that flow into each other.
struct Trip {
    ActorId actor;
    std::vector<const Task*> laps;
    Span span;
    double rests_until = HUGE_VAL;  ///< when the actor next moves
    bool comes_from_a_leap = false;

    TaskId id() const { return laps.front()->id; }
};

struct Survey {
    /// `disturbed` have come to stand where no batch has put them.
    Survey(const Show& show, std::span<const ActorId> disturbed);

    /// Those of one actor are together, and in order.
    std::vector<Trip> trips;

    /// Of those who stand, sit, lie, jump, climb or push, and of the props that they move. It has none for
    /// trips.
    Claims claims;
    Table<ActorId, std::vector<std::size_t>> claims_of;

    /// Those of the claims that are of a task under way, and not of rest.
    std::vector<std::size_t> moves;

    /// Those that were not there when the committed trips were given their ways.
    std::vector<std::size_t> news;
};

/// Of one who goes that way, from a time on.
void claim_trip(const Show& show, const Trip& trip, const motionlib::Timing& timing, double from,
                Claims& claims);

}  // namespace cueline::director
