// The drawings of a sign, as a scene and an action's file both hold them.
#pragma once

#include "scene/scene.h"

namespace cueline::scene {

class JsonValue;

inline constexpr std::size_t most_signs = 200;   ///< in a scene
inline constexpr std::size_t most_doodles = 20;  ///< of one sign

/// A list of drawings, each of which is a list of [x, y]. Throws FileError.
std::vector<Doodle> read_doodles(const JsonValue& list);

}  // namespace cueline::scene
