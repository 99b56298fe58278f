// Covers a scene: chooses all its shots.
#pragma once

#include "director/result/performance.h"

namespace cueline::director {

/// Takes a scene's shots out. What was timed by one keeps its time. Throws std::runtime_error, and changes
/// nothing, if a cue can be timed in no other way.
void remove_shots(scene::Scene& scene, const Performance& performance);

/// Gives a scene that has no shots a master, and then a frame for each thing that is worth seeing. They are
/// anchored to the action, and cut together by the rules of continuity. Shots that directions call for keep
/// their places.
void add_coverage(scene::Scene& scene, const Performance& performance, std::optional<double> aspect = {});

}  // namespace cueline::director
