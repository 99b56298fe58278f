// What Assimp does not take from an OBJ and its materials.
#pragma once

#include "motionlib/import/model.h"

namespace cueline::motionlib {

/// The text with "0.5" for each ".5" of a vertex. Assimp takes the latter for no number, and drops the
/// vertex.
std::string with_leading_zeros(std::string_view text);

/// The text without the faces that have fewer than three corners. Blender once wrote loose edges so, and
/// Assimp refuses the whole file for one.
std::string without_loose_edges(std::string_view text);

/// `colors`, or else white, with the opacity of `mask`: its alpha if it has any, or else its brightness.
std::shared_ptr<const scene::Texture> masked(const scene::Texture* colors, const scene::Texture& mask);

/// Scales and shifts each mesh's texture by the options `-s` and `-o`, in the model's material files.
void apply_map_options(Model& model);

}  // namespace cueline::motionlib
