// What the selected path shows of its timing.
#pragma once

#include "director/perform.h"

namespace cueline::studio {

struct Footprints {
    std::vector<scene::Mark> feet;                     ///< where each is planted
    std::vector<std::pair<int, scene::Mark>> seconds;  ///< where the actor is at each whole one
    double scale = 1;
    scene::Color color;
};

/// Of the steps that travel for a stroke or a direction.
Footprints footprints_of(const director::Performance& performance, const std::string& id);

}  // namespace cueline::studio
