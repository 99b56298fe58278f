// Which meshes of a user's model are a kind's moving parts.
#pragma once

#include "motionlib/import/model.h"
#include "scene/set.h"

namespace cueline::director {

/// `meshes` are the model's, in its order, and fitted to `size`. A mesh goes to the nearest part that has a
/// word of its name, or of the name of a node above it. An opening in which none does is all leaf.
scene::PropLook share_among_parts(const motionlib::Model& model, scene::Meshes meshes,
                                  const scene::Kind& kind, const scene::Vec3& size,
                                  std::vector<std::string>& complaints);

/// Has each wheel turn about the middle of its meshes.
void centre_wheels(const scene::PropLook& look, scene::Kind& kind);

}  // namespace cueline::director
