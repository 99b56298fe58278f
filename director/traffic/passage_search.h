// The way through space and time that is clear of all claims, and least unlike the walker's own. It is A*
// over the safe intervals of each cell and lane.
#pragma once

#include "director/traffic/walker.h"

namespace cueline::director {

struct Terms {
    std::vector<double> due;  ///< when each gate is passed if nobody is in the way
    std::vector<Span> open;   ///< when each may be
    double rests_until = 0;   ///< at the end
    double from = 0;          ///< what is before this has been walked, and stays as it was
    double margin = 0;        ///< metres between bodies
    double hurry = 1;         ///< the most that the pace is multiplied by, in catching up
    int lanes = 0;            ///< on each side

    /// Easing the pace moves a walker a little in time, so a new way keeps farther from others who walk.
    Walker::Margin margin_of_a_new_way() const { return {margin, std::max(margin, 0.09)}; }
};

/// A passage that goes on whenever it can, and so waits only at the last moment.
struct RoughPassage : Passage {
    std::vector<Span> safe;  ///< the interval that it uses in each cell
};

std::optional<RoughPassage> find_passage(const Walker& walker, const Claims& claims, const Terms& terms);

struct Clash {
    Claim with;
    double time = 0;
};

/// All that the passage meets, in the order in which it does.
std::vector<Clash> clashes_of(const Walker& walker, const Claims& claims, const Passage& passage,
                              const Terms& terms);

}  // namespace cueline::director
