#pragma once

#include "director/load/setup.h"

namespace cueline::director {

/// Puts each actor in the posture, on the prop and with the things that their `starts` gives. What cannot be
/// is left out, with a warning.
scene::Diagnostics take_places(Setup& setup);

}  // namespace cueline::director
