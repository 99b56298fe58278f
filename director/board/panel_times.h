#pragma once

#include "director/result/performance.h"

namespace cueline::director {

/// Looks up the moment of each of the scene's panels in the finished steps and shots.
void time_panels(const scene::Scene& scene, Performance& performance);

}  // namespace cueline::director
