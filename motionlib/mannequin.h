#pragma once

#include "motionlib/body.h"
#include "scene/mesh.h"

namespace cueline::motionlib {

/// An artist's mannequin for the body at rest: rigid limbs on ball joints, a supple trunk, hands, feet and
/// a face.
scene::Mesh make_mannequin(const Body& body);

/// Where the vertices and normals of a mesh that was made at rest are in a pose. Each is x, y, z for each
/// vertex.
void skin(const scene::Mesh& mesh, const ik::Skeleton& skeleton, const ik::Pose& pose,
          std::span<float> positions, std::span<float> normals);

}  // namespace cueline::motionlib
