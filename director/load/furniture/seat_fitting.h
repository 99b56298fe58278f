// Where one sits or lies on a piece, as its mesh shows.
#pragma once

#include "scene/kind.h"
#include "scene/mesh.h"

namespace cueline::director::furniture {

/// Gives a seat or a bed, whose meshes fill `kind.size`, the height of its surface, its places, the number
/// that it seats and its solids. `listed` is that height as the catalogue has it. Returns false, and changes
/// nothing, if there is nowhere to sit.
bool fit_seat(const scene::Meshes& meshes, std::optional<double> listed, scene::Kind& kind);

}  // namespace cueline::director::furniture
