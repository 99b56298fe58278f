// The model of a piece, out of its library and at its size.
#pragma once

#include "director/load/assets.h"
#include "director/load/furniture/catalogue.h"

namespace cueline::director::furniture {

/// Upright, with the middle of its base at the origin, and filling `size`. Each mesh has the name of its
/// group in the model. Throws FileError.
scene::Meshes meshes_of(const Piece& piece, const Catalogue& catalogue, const scene::Vec3& size,
                        Assets& assets);

/// Gives the prop's own colour to the opaque material that covers the most.
void tint_main_material(scene::Meshes& meshes);

}  // namespace cueline::director::furniture
