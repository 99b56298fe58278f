// The meshes that a person is put together from. Each is skinned, and has no material yet. Where skin meets
// cloth, the skin goes on a little way beneath the hem.
#pragma once

#include "motionlib/people/form.h"
#include "motionlib/people/person.h"

namespace cueline::motionlib {

// Any of these may be empty.
scene::Mesh head_piece(const Form& form, Detail detail);
scene::Mesh arms_piece(const Form& form, Detail detail);
scene::Mesh legs_piece(const Form& form, Detail detail);
scene::Mesh hair_piece(const Form& form, Detail detail);
scene::Mesh beard_piece(const Form& form, Detail detail);
scene::Mesh hat_piece(const Form& form, Detail detail);
scene::Mesh top_piece(const Form& form, Detail detail);
scene::Mesh coat_piece(const Form& form, Detail detail);
scene::Mesh bottom_piece(const Form& form, Detail detail);
scene::Mesh shoes_piece(const Form& form, Detail detail);

}  // namespace cueline::motionlib
