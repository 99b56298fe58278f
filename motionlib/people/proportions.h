// The skeleton of a generated person.
#pragma once

#include "motionlib/body/body.h"
#include "scene/appearance.h"

namespace cueline::motionlib {

/// Metres, for one whose height is not given.
double usual_height(const scene::Appearance& appearance);

/// All that the proportions depend on. The rest is left at its default.
scene::Appearance frame_of(const scene::Appearance& appearance);

/// In the units in which the shapes of people are written, so a child's height is not the standard one.
Build build_of(const scene::Appearance& appearance);

Body make_body(const scene::Appearance& appearance, double height);

}  // namespace cueline::motionlib
