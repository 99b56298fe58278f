// Cloth that hangs round both legs: a skirt, or the tails of a coat.
#pragma once

#include "motionlib/people/form.h"
#include "motionlib/people/person.h"
#include "motionlib/people/surface.h"

namespace cueline::motionlib {

struct Drape {
    Distance over;   ///< it follows this outward, and falls straight from the widest place
    double top = 0;  ///< heights, in metres
    double bottom = 0;
    double flare = 0;  ///< metres outward for each that it falls
    double gap = 0;    ///< radians to either side of the front, at the top
};

/// Skinned, and with a darker lining.
scene::Mesh draped(const Drape& drape, const Form& form, Detail detail);

}  // namespace cueline::motionlib
