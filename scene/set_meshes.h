// The set as triangles, for the view and for export.
#pragma once

#include "scene/set.h"

namespace cueline::scene {

/// Its model's, or else made of its kind's pieces.
std::shared_ptr<const PropLook> look_of(const StagedProp& prop);

/// In the world, `above` metres over its elevation.
Mesh floor_mesh(const Room& room, double above = 0);

/// In the world: the part between two heights over the wall's base.
Mesh wall_mesh(const Block& wall, double from, double to);

}  // namespace cueline::scene
