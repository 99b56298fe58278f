// Where a copy goes, so that it lands on nothing.
#pragma once

#include "director/perform.h"

namespace cueline::studio {

/// Zero if the copy's own place is free. Otherwise it is the shortest shift along X or Z that leaves the copy
/// clear of the scene's things and walls. The paths of both scenes have to be relative to one folder.
scene::Vec3 shift_into_the_clear(const scene::Scene& copy, const scene::Scene& scene,
                                 const scene::Stage& stage);

}  // namespace cueline::studio
