#pragma once

#include "motionlib/body/body.h"
#include "scene/mesh.h"

namespace cueline::motionlib {

/// An artist's mannequin for the body at rest: rigid limbs on ball joints, a supple trunk, hands, feet and
/// a face. Its materials take the actor's colour.
scene::Meshes make_mannequin(const Body& body);

}  // namespace cueline::motionlib
