#include "app/studio/editing/consequences.h"

#include "app/studio/editing/anchoring.h"
#include "app/studio/editing/loads.h"
#include "app/studio/editing/moments.h"
#include "app/studio/editing/old_ink.h"

namespace cueline::studio {

// A change to another take is no edit of this one, though the two have entries of the same names.

void complete_edit(scene::Scene& scene, const scene::Scene& old_scene,
                   const director::Performance& old_performance) {
    if (scene.take == old_scene.take) take_loads_along(scene, old_scene, old_performance);
}

bool mend_side_effects(scene::Scene& scene, const director::Performance& performance,
                       const scene::Scene& old_scene, const director::Performance& old_performance) {
    if (scene.take != old_scene.take) return false;
    const bool has_one_language = scene.rules == old_scene.rules && scene.actions == old_scene.actions &&
                                  scene.signs == old_scene.signs;
    const grammar::ParseTree& old_tree = old_performance.tree;
    if (has_one_language && keep_readings(scene, performance, old_scene, old_tree,
                                          strokes_concerned(scene, performance.tree, old_scene, old_tree)))
        return true;
    const bool has_lost_moments = release_lost_moments(scene, performance, old_scene, old_performance);
    return follow_the_action(scene, performance, old_scene, old_performance) || has_lost_moments;
}

}  // namespace cueline::studio
