// Bending a way round somebody.
#pragma once

#include "director/load/ids.h"
#include "scene/curve.h"

namespace cueline::director {

/// The way, pushed to one side around `share` until it passes `place` at `room` metres.
scene::Curve swerved(const scene::Curve& way, double share, const Vec3& place, double room, double side);

/// Which side of `place` the way is on: 1 for its own left, or -1. Dead ahead, people keep right.
double side_of(const scene::Curve& way, double share, const Vec3& place);

}  // namespace cueline::director
