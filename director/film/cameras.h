// Cuts the film, and says what each camera sees.
#pragma once

#include "director/result/performance.h"

namespace cueline::director {

/// Gives a performance that has its take its film, and makes the take last into the last shot.
void shoot(const scene::Scene& scene, Performance& performance);

Viewpoint viewpoint(const Performance& performance, std::size_t camera, double time);

/// The middle of an actor's face.
Vec3 face_of(const Performance& performance, std::size_t actor, double time);

}  // namespace cueline::director
