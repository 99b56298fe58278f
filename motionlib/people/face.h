// A generated face: eyes, brows and a mouth, drawn in thin layers on the head as a storyboard artist would.
#pragma once

#include "motionlib/people/form.h"
#include "motionlib/people/person.h"

namespace cueline::motionlib {

/// What the colour of the skin is multiplied by, at a place in the units of Form::in_the_head().
scene::Color complexion_at(const Vec3& place);

/// In its own colours, and with a morph for each scene::Feature, under that name.
scene::Mesh face_piece(const Form& form, Detail detail);

}  // namespace cueline::motionlib
