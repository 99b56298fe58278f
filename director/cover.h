// Camera › Cover the scene, and `cueline cover`.
#pragma once

#include "director/result/performance.h"

namespace cueline::director {

/// Puts shots that are chosen for the scene in place of those that it has. `performance` is the scene's as it
/// is. Throws std::runtime_error, and changes nothing, if a cue is timed by a shot and can be timed in no
/// other way.
void cover(scene::Scene& scene, const Performance& performance, Assets& assets);

}  // namespace cueline::director
