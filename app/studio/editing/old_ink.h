// Old ink is never read anew without the user's say.
#pragma once

#include "director/perform.h"

namespace cueline::studio {

/// The ids of the strokes whose reading an edit may change: those that it has pinned, redrawn by hand, or put
/// a tick on or taken one off. One that has only been carried along is not among them.
std::vector<std::string> strokes_concerned(const scene::Scene& scene, const grammar::ParseTree& tree,
                                           const scene::Scene& old_scene, const grammar::ParseTree& old_tree);

/// Pins each stroke that is no longer read as it was, unless it is among the `concerned`. `performance` is
/// that of the scene as it now is. Returns whether it has pinned any.
bool keep_readings(scene::Scene& scene, const director::Performance& performance,
                   const scene::Scene& old_scene, const grammar::ParseTree& old_tree,
                   const std::vector<std::string>& concerned = {});

}  // namespace cueline::studio
