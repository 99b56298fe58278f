#pragma once

#include "app/view/sound_effects.h"

namespace cueline::view {

inline constexpr double longest_effect = 1;  ///< seconds

/// Samples at director::sound_rate. Its time varies it a little, so that no two footsteps are the same.
std::vector<float> synthesised(const SoundEffect& effect);

}  // namespace cueline::view
