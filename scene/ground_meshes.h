// Floors, areas and the open ground as triangles, for the view and for export. A pattern, such as tiles, is
// in the colours of the vertices.
#pragma once

#include "scene/set.h"

namespace cueline::scene {

/// What it has unless another is chosen.
Color usual_color(Ground ground);
Color floor_color(const Room& room);

/// One for each room, `above` metres over its elevation. Where they overlap, the smaller is up to 4 mm
/// higher.
Meshes floor_meshes(const Set& set, double above = 0);

/// The scene's own ground, just under its floors and out to the horizon. None if it is plain and has no
/// colour.
std::optional<Mesh> ground_mesh(const Set& set);

}  // namespace cueline::scene
