// A route that is drawn waits for those who are told in words to get in.
#pragma once

#include "director/script/request.h"

namespace cueline::director {

/// Of such a vehicle's routes, the first that is cued by a direction, or else the last, is put off, with all
/// that has to follow it. Those motions are put among the requests, after the last that gets somebody in.
/// For what is told later than the start, only a route that is cued waits: any other may bring the vehicle.
void wait_for_passengers(const Setup& setup, std::vector<Request>& requests, std::vector<bool>& put_off,
                         bool is_at_the_start);

}  // namespace cueline::director
