// The shots that a director would think of for each thing that happens.
#pragma once

#include "director/film/cutting.h"

namespace cueline::director::filming {

struct ShotChoice {
    scene::ShotFrame frame;
    double cost = 0;  ///< 0 for the first that comes to mind
};

/// Where a segment stands in the film.
struct Occasion {
    bool establishes = false;  ///< the viewer needs to be shown where everybody is
    bool is_first = false;
    bool is_last = false;
    double intimacy = 0;  ///< from 0 as a conversation starts, to 1 at its height
};

/// At least one, and the cheapest first. Each that has a subject says which side of its line it is on.
std::vector<ShotChoice> choices_for(const Performance& performance, const Segment& segment,
                                    const Occasion& occasion);

}  // namespace cueline::director::filming
