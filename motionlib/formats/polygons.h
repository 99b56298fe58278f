// Faces of any outline, as triangles.
#pragma once

#include "scene/mesh.h"

namespace cueline::motionlib {

/// As `Mesh::add_face`, but the face may be concave. It has at least three corners.
void add_polygon(scene::Mesh& mesh, std::span<const scene::Vec3> corners);

}  // namespace cueline::motionlib
