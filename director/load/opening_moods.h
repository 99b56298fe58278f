#pragma once

#include "director/load/setup.h"

namespace cueline::director {

/// Gives each actor the mood that they start in: their entry's, or else one of their traits. "Ada is sad"
/// goes before either, if it is the first that she is told and nothing says when.
void find_opening_moods(Setup& setup);

}  // namespace cueline::director
