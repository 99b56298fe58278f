// What a VRM file, of version 0 or 1, says beyond glTF.
#pragma once

#include "motionlib/import/model.h"

namespace cueline::motionlib {

/// Gives the model the file's map of roles, and a morph for each of its expressions in place of those that
/// they are mixed from. It does nothing with any other file.
void apply_vrm(std::string_view glb, Model& model);

}  // namespace cueline::motionlib
