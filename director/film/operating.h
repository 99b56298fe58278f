// What an operator does with a camera in the course of a shot. Each is a pure function of time.
#pragma once

#include "director/result/film.h"

namespace cueline::director {

/// Changes a view as the camera's keys have it, `seconds` into a shot. The curve through them starts and ends
/// at rest, and never overshoots.
void apply_keys(const scene::Camera& camera, double seconds, Viewpoint& view);

/// The sway of a camera that is held in the hands. `amount` runs from 0 to 1.
void apply_handheld(double amount, double time, Viewpoint& view);

}  // namespace cueline::director
