#pragma once

#include "scene/scene.h"

namespace cueline::studio {

/// From old spellings to new ones.
using Spellings = std::map<std::string, std::string>;

/// Changes each only where it stands as whole words. Of two that start at one place, the longer wins.
void respell(std::string& text, const Spellings& spellings);

/// Directions, notes and cameras that spell the old name as it is, or in capitals, get the new one. With no
/// name, the actor goes by their id.
void rename_actor(scene::Scene& scene, const std::string& id, const std::string& name);

}  // namespace cueline::studio
