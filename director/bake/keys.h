// Keys are laid on top of the finished action, and change none of its times.
#pragma once

#include "director/state/tracks.h"

namespace cueline::director {

/// Times the scene's keys, and gives them to the actors' animations and the take's props.
void lay_keys(const scene::Scene& scene, Tracks& tracks, Performance& performance);

}  // namespace cueline::director
