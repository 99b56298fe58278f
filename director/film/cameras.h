// Cuts the film, and says what each camera sees.
#pragma once

#include "director/result/performance.h"

namespace cueline::director {

/// Gives a performance that has its take its film, and makes the take last into the last shot.
void shoot(const scene::Scene& scene, Performance& performance);

Viewpoint viewpoint(const Performance& performance, std::size_t camera, double time);

/// Where the move that was drawn for one of the scene's cameras has it, before its keys.
Vec3 dolly_at(const Performance& performance, std::size_t camera, double time);

/// The id of the shot or the direction that makes a cut, or else of the camera that is on throughout.
const std::string& source_of(const scene::Scene& scene, const Performance& performance, const Cut& cut);

/// Such as: shot "s1". The cut has a shot or a direction.
std::string told(const scene::Scene& scene, const Cut& cut);

/// Such as "35 mm · moving". It solves no frame, and so says only what a frame asks for.
std::string lens_and_move_of(const StagedCamera& camera);

/// The middle of an actor's face.
Vec3 face_of(const Performance& performance, std::size_t actor, double time);

}  // namespace cueline::director
