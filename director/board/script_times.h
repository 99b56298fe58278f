// When the paragraphs of a scene's screenplay are played.
#pragma once

#include "director/result/performance.h"

namespace cueline::director {

/// Seconds at which each of Scene::script starts. One that has no direction starts as what is before it ends.
std::vector<double> script_times(const scene::Scene& scene, const Performance& performance);

}  // namespace cueline::director
