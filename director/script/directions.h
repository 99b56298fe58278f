// From a direction, as it was understood, to requests.
#pragma once

#include "director/script/request.h"
#include "director/state/log.h"

namespace cueline::director {

/// One for each of its orders. Its own duration, or its recording's, is shared among what it says.
std::vector<Request> requests_of(const Setup& setup, std::size_t direction, Priority priority, Log& log);

/// Such an order waits for the line before it, as a line does, but no line waits for it.
bool sets_a_mood(const Setup& setup, const grammar::Order& order);

}  // namespace cueline::director
