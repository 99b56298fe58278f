// How the set looks. Walls are see-through above a solid skirting, so that any view shows the action.
#pragma once

#include "app/view/shapes.h"
#include "scene/set.h"

namespace cueline::view {

Shapes floor_shapes(const scene::Set& set, const std::vector<scene::PropPose>& poses);

/// A dark veil over the floor of each room whose light is off.
Shapes gloom_shapes(const scene::Set& set, const std::vector<scene::PropPose>& poses);

/// The props, and the solid parts of the rooms.
Shapes prop_shapes(const scene::Set& set, const std::vector<scene::PropPose>& poses);

Shapes wall_shapes(const scene::Set& set);

}  // namespace cueline::view
