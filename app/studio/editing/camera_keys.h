// Moving a camera by looking through it, and keying its moves.
#pragma once

#include "app/studio/editing/picking.h"

namespace cueline::studio {

/// Gives a shot that has a frame a camera of its own, which does what the frame's did. Returns its number.
std::size_t fix_camera(scene::Scene& scene, const director::Performance& performance,
                       const director::Cut& cut);

/// The user has turned the view through a cut's camera from `sight` to `view`. On one of the camera's keys,
/// that key changes. Anywhere else, the whole move goes with it. The cut is not one that a direction calls.
void reframe(scene::Scene& scene, const Sight& sight, const director::Cut& cut, const view::Camera& view);

/// Keys the camera, at the moment in sight, to where the view is. In place of any key at that moment.
void key_camera(scene::Scene& scene, const Sight& sight, std::size_t camera);

}  // namespace cueline::studio
