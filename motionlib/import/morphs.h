// What a model's morphs mean, by their names.
#pragma once

#include "motionlib/body/skin.h"

namespace cueline::motionlib {

/// The text of morphs.json.
std::string_view known_morphs();

/// Fills in Skin::morphs, and takes from the meshes those that nothing will move. A bone is left at rest
/// where morphs do its work.
void map_morphs(Skin& skin);

}  // namespace cueline::motionlib
