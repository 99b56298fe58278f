// The shapes that the pieces of a kind are made of, as triangles.
#pragma once

#include "scene/kind.h"
#include "scene/mesh.h"

namespace cueline::scene {

/// Fills `box`, and is then tapered, skewed and turned. `size` is the prop's.
Mesh piece_mesh(const Kind::Piece& piece, const Eigen::AlignedBox3d& box, const Vec3& size);

}  // namespace cueline::scene
