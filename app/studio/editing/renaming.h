#pragma once

#include "scene/scene.h"

namespace cueline::studio {

/// Directions, notes and cameras that spell the old name as it is, or in capitals, get the new one. With no
/// name, the actor goes by their id.
void rename_actor(scene::Scene& scene, const std::string& id, const std::string& name);

}  // namespace cueline::studio
