// Things that have been put in the same place.
#pragma once

#include "director/load/setup.h"

namespace cueline::director {

/// Warns of rooms with walls that share some floor, and of actors who start inside furniture. The actors have
/// to have taken their places.
void report_overlaps(const Setup& setup, scene::Diagnostics& diagnostics);

}  // namespace cueline::director
