// Chooses how well to draw a picture that moves, by how long the last few took.
#pragma once

#include <vector>

#include "app/view/stage_view.h"

namespace cueline::view {

class QualityGovernor {
public:
    /// Sets its quality and its resolution.
    void choose_for(Exposure& exposure) const;

    /// Of a picture that was drawn as it chose.
    void note(double seconds);

private:
    std::size_t level_ = 1;
    std::vector<double> times_;  ///< at this level
};

}  // namespace cueline::view
