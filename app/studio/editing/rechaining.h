// Putting an actor's strokes in another order. That is the order of the figures that they are drawn on.
#pragma once

#include "director/perform.h"

namespace cueline::studio {

/// `order` has the ids of all the actor's strokes that take a turn. From the one at `first` on, each is
/// pinned on the figure that the one before it leaves. A gesture goes to that figure, and a path keeps its
/// place. The strokes then have other numbers than in the performance.
void rechain(scene::Scene& scene, const director::Performance& performance, std::size_t actor,
             const std::vector<std::string>& order, std::size_t first);

}  // namespace cueline::studio
