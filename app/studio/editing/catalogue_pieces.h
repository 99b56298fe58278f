// Putting a piece of the furniture catalogue into a scene.
#pragma once

#include "director/load/furniture/catalogue.h"
#include "scene/kind.h"

namespace cueline::studio {

/// The piece's kind, with the size, the height and the traits by which the prop tool finds its place.
scene::Kind kind_to_place(const director::furniture::Piece& piece);

/// Returns the new prop's id.
std::string add_piece(scene::Scene& scene, const director::furniture::Piece& piece, const scene::Mark& mark);

}  // namespace cueline::studio
