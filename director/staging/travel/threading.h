// A way between people who stand close together. They are never in the same places twice, so it is found on a
// small grid of its own, which is far quicker than making tiles for them.
#pragma once

#include <functional>

#include "director/load/ids.h"
#include "scene/curve.h"

namespace cueline::director {

/// Between the ends of `way` and within a few metres of it, on its own floor. `room_at` says how many metres
/// a place has to spare, and is negative where there is no passing.
std::optional<scene::Curve> thread_through(const scene::Curve& way,
                                           const std::function<double(const Vec3&)>& room_at);

}  // namespace cueline::director
