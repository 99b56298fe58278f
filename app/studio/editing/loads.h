// The props and the people that are on a prop, or in it, as the scene opens.
#pragma once

#include "director/perform.h"

namespace cueline::studio {

/// Moves what was on each prop that an edit has moved or turned, unless the edit has moved that too.
void take_loads_along(scene::Scene& scene, const scene::Scene& old_scene,
                      const director::Performance& old_performance);

/// For a prop that is about to be removed: what is on it comes down to where it stood.
void set_load_down(scene::Scene& scene, const director::Performance& performance, std::size_t prop);

}  // namespace cueline::studio
