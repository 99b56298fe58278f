// A recorded stride as a gait. Its timing and the arcs of its feet drive the footstep planner, so it starts,
// stops and takes curves with planted feet, as the built-in gaits do. The rest of the body plays its frames.
#pragma once

#include "motionlib/generators/locomotion/gait.h"
#include "motionlib/playback/footage.h"

namespace cueline::motionlib {

struct Cycle {
    Stride stride;
    double stance = 0;  ///< radians from the way that it goes to the way that it faces
    /// Over a mark that moves evenly. It lasts 1, from a touchdown of the left foot; the right comes down at
    /// 0.5.
    Footage poses;

    Gait gait() const { return stride.duty < 0.5 ? Gait::run : Gait::walk; }
};

/// The steadiest whole stride of footage that travels, or none.
std::shared_ptr<const Cycle> find_cycle(const Footage& footage);

}  // namespace cueline::motionlib
