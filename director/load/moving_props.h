#pragma once

#include "director/load/setup.h"

namespace cueline::director {

/// Before parsing: adds to the cast each prop that a stroke starts on, and that could go along it by itself.
void cast_moving_props(Setup& setup);

}  // namespace cueline::director
