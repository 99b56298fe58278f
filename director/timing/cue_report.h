#pragma once

#include "director/state/log.h"
#include "director/state/show.h"

namespace cueline::director {

/// Once the show is over. A cue does not hold if one of its ends was never reached, and the log is told so.
std::vector<CueTimes> final_cues(const Show& show, Log& log);

}  // namespace cueline::director
