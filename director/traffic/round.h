#pragma once

#include "director/traffic/passage_search.h"
#include "director/traffic/survey.h"
#include "director/traffic/traffic.h"

namespace cueline::director {

/// Two who meet.
struct Meeting {
    ActorId actor;
    Clash clash;
    bool is_on_a_committed_trip = false;
};

/// Gives each trip of the survey its way, in turn, and adds its claims. Returns the meetings that are left.
std::vector<Meeting> give_way(const Show& show, Survey& survey, Traffic::Memory& memory, Advice& advice);

/// Of what is not a trip, puts off whatever would run into somebody who will have gone by then. Returns the
/// meetings that are left.
std::vector<Meeting> put_off_moves(const Show& show, const Survey& survey, Traffic::Memory& memory,
                                   Advice& advice);

/// After so many, nobody is given more time.
inline constexpr int most_rounds = 14;

}  // namespace cueline::director
