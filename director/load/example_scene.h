#pragma once

#include "scene/action.h"

namespace cueline::director {

/// An action's example as a scene: Ada, Bob a little way in front of her, its setting, and its sentence.
scene::Scene example_scene(const scene::Action& action);

}  // namespace cueline::director
