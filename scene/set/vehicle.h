// The measures of a vehicle, from its kind's seats and parts. All are in its own frame.
#pragma once

#include "scene/set.h"

namespace cueline::scene {

/// One seat, and the way into it.
struct Berth {
    Vec3 seat;  ///< on its surface, under the hips
    double floor = 0;
    MovingId door;
    Vec3 hinge;
    Vec3 handle;
    std::optional<Vec3> wheel;  ///< the middle of the steering wheel, for the driver

    /// The sign of X on the door's side.
    double outward() const { return std::copysign(1.0, hinge.x()); }

    /// Where one stands to open the door: behind it, and clear of its swing.
    Mark entry() const {
        return {{hinge.x() + outward() * 0.52, 0, handle.z() - 0.4}, -outward() * radians(50)};
    }
};

Berth berth_of(const StagedProp& vehicle, std::size_t seat);

/// In the world, for a vehicle on that mark.
Mark entry_of(const StagedProp& vehicle, std::size_t seat, const Mark& mark);

struct Axles {
    double back = 0;  ///< metres ahead of the middle
    double apart = 0;
};
Axles axles_of(const StagedProp& vehicle);

}  // namespace cueline::scene
