// From the JSON of one action file to an Action.
#pragma once

#include "scene/action_library.h"
#include "scene/json_document.h"

namespace cueline::motionlib {

/// `library` has every name that the file may refer to, and the action that this one replaces, if any. Throws
/// FileError.
scene::Action read_action(scene::JsonValue& root, const std::string& name,
                          const scene::ActionLibrary& library);

}  // namespace cueline::motionlib
