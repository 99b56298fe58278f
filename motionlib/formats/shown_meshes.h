// Which of a file's meshes are meant to be seen.
#pragma once

#include "motionlib/import/model.h"

namespace cueline::motionlib {

/// Leaves out collision shapes and all but the finest level of detail, which are told by the names that game
/// engines go by. A file that holds nothing else keeps them.
void drop_engine_meshes(Model& model);

/// In order, and each once.
std::vector<std::string> mesh_names_of(const Model& model);

}  // namespace cueline::motionlib
