// From a distance to a mesh, and the cuts and hems that make a garment of that.
#pragma once

#include <functional>

#include "scene/mesh.h"

namespace cueline::motionlib {

/// Negative inside.
using Distance = std::function<double(const scene::Vec3&)>;

/// A unit vector.
scene::Vec3 normal_of(const Distance& distance, const scene::Vec3& place, double spread);

/// Surface nets, on a grid of cubes of `cell` metres. It is open where it leaves the box.
scene::Mesh surface_of(const Distance& distance, const Eigen::AlignedBox3d& box, double cell);

/// Keeps what is inside, with a clean edge. The mesh has only positions and normals.
void trim(scene::Mesh& mesh, const Distance& region);

/// Takes away the vertices that would be least missed if they lay at `places`, down to so many triangles.
void simplify(scene::Mesh& mesh, std::span<const float> places, std::size_t triangles);

/// Turns each open edge under by so many metres, in a darker shade.
void hem(scene::Mesh& mesh, double depth);

/// Adds the vertices and triangles of `other`, which has the same attributes and no morphs.
void append(scene::Mesh& mesh, const scene::Mesh& other);

}  // namespace cueline::motionlib
