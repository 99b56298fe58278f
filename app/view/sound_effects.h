// When footsteps, doors and impacts are heard. Which noise each makes is said by its action's or its kind's
// file.
#pragma once

#include "director/result/performance.h"

namespace cueline::view {

struct SoundEffect {
    double time = 0;
    std::variant<scene::Noise, scene::Ground> source;  ///< a footstep's is what it falls on
    double loudness = 1;
};

/// Those that start from `from` until before `to`. Each is the same in whatever span it is asked for.
std::vector<SoundEffect> sound_effects(const director::Performance& performance, double from, double to);

}  // namespace cueline::view
