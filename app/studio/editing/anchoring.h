// Tying what is placed at a time to what is happening then, so that it follows that.
#pragma once

#include "app/studio/editing/rehearsal.h"

namespace cueline::studio {

/// Anchors a direction that goes by the clock, if there is an anchor with which the scene plays as it does.
/// The end of the direction `after` is tried first.
void anchor_direction(scene::Scene& scene, const std::string& id, const Rehearse& rehearse,
                      const std::string& after = {});

/// A takeover is written in seconds, and so is an entrance or an exit in a pause. Each that an edit has left
/// alone is moved as far as what it came after has moved. Returns whether any was.
bool follow_the_action(scene::Scene& scene, const director::Performance& performance,
                       const scene::Scene& old_scene, const director::Performance& old_performance);

}  // namespace cueline::studio
