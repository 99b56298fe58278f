#pragma once

#include "planner/temporal_network.h"

namespace cueline::planner {

/// Moves `times` to where the stretches are least strained. Hard limits and ties are met as stiff springs,
/// so to within a small fraction of a frame.
void relax(const std::vector<Stretch>& stretches, const std::vector<Tie>& ties, std::vector<double>& times);

}  // namespace cueline::planner
