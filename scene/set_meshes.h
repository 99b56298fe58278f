// Props and walls as triangles, for the view and for export.
#pragma once

#include "scene/ground_meshes.h"

namespace cueline::scene {

/// Of a wall whose room has no colour for it.
inline constexpr Color plaster{0xc4, 0xbd, 0xb1};

/// Its model's, or else made of its kind's pieces. Those that can glow do if it `is_lit`.
std::shared_ptr<const PropLook> look_of(const StagedProp& prop, bool is_lit = false);

/// In the world: the part between two heights over the wall's base. Each side has the colour of the room that
/// it faces, and all else is `bare`. There is a mesh for each colour.
Meshes painted_wall(const Set& set, const Block& wall, double from, double to, Color bare = plaster);

/// Whether a prop is a window in that wall or hangs on it, and so is taken out with it.
bool goes_with(const Block& wall, const StagedProp& prop);

}  // namespace cueline::scene
