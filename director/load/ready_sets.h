// Places to start a scene from, such as a kitchen or a street. Each is a scene's file in the folder `sets`.
#pragma once

#include "scene/scene.h"

namespace cueline::director {

/// Such as "living_room", in the order of the alphabet.
std::vector<std::string> ready_set_names();

/// Rooms, props and ground, and nobody in them. There is free floor round the origin. A name may have
/// capitals, and spaces for its underscores. None if there is no such set.
std::optional<scene::Scene> ready_set(std::string_view name);

}  // namespace cueline::director
