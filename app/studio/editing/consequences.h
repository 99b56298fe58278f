// What goes with every edit, whichever tool has made it.
#pragma once

#include "director/perform.h"

namespace cueline::studio {

/// Readings are mended first, and times only once those are right.
inline constexpr int most_mendings = 2;

/// Before the edited scene is performed: what is on a thing goes with it.
void complete_edit(scene::Scene& scene, const scene::Scene& old_scene,
                   const director::Performance& old_performance);

/// Once it has been: old ink keeps its reading, and what was placed in the action keeps its place there.
/// Returns whether the scene has to be performed again.
bool mend_side_effects(scene::Scene& scene, const director::Performance& performance,
                       const scene::Scene& old_scene, const director::Performance& old_performance);

}  // namespace cueline::studio
