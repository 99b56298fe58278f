#pragma once

#include "scene/action_library.h"
#include "scene/json_document.h"

namespace cueline::motionlib {

/// The action that sets the mood of a .mood file. Throws FileError.
scene::Action read_mood(scene::JsonValue& root, const std::string& name, const scene::ActionLibrary& library);

}  // namespace cueline::motionlib
