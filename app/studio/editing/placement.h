// Putting one thing in its place, for a drag and for a typed number alike.
#pragma once

#include "director/perform.h"

namespace cueline::studio {

/// Where an actor or a prop starts, as it is seen. None for anything else.
std::optional<scene::Mark> starting_mark(const scene::Scene& scene, const director::Performance& performance,
                                         std::string_view id);

/// Moves an actor or a prop. An actor who comes down on a seat starts on it.
void put_on_mark(scene::Scene& scene, const director::Performance& performance, std::string_view id,
                 const scene::Mark& mark);

/// Moves and stretches the outline of a room or a crowd so that these are its bounds.
void fit_area(scene::Scene& scene, const grammar::ParseTree& tree, std::string_view id,
              const scene::PlanBox& bounds);

}  // namespace cueline::studio
