#pragma once

#include "app/studio/files/scene_files.h"

namespace cueline::studio {

/// Asks for a name and for which of an actor's keys, writes the action beside the scene, and adds it to the
/// scene. An untitled scene is saved first.
void save_action_of_keys(QWidget& window, Document& document, SceneFiles& files);

}  // namespace cueline::studio
