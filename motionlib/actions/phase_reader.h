// The phases of an action file, and the sparse poses in them.
#pragma once

#include "scene/action.h"
#include "scene/json_document.h"

namespace cueline::motionlib {

/// Gives the action its phases, keys and moments. A channel that a phase does not name stays as the one
/// before left it. Throws FileError.
void read_phases(const scene::JsonValue& list, scene::Action& action);

/// [x, y, z], none of which is larger than `greatest`.
scene::Vec3 read_triple(const scene::JsonValue& value, double greatest);

/// Throws FileError if the action has one of that name already.
void add_moment(const scene::JsonValue& at, scene::Action::Moment moment, scene::Action& action);

}  // namespace cueline::motionlib
