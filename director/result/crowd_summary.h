// A crowd is told of as one person, its leader. Only the cast, the endings and the take have every extra.
#pragma once

#include "director/load/setup.h"
#include "director/result/performance.h"

namespace cueline::director {

/// Leaves each crowd the steps that its leader was asked for, and one step for its pastime. The tree is left
/// as it was parsed, and what concerns an extra is said to concern their crowd.
void sum_up_crowds(const std::vector<CastCrowd>& crowds, Setup::Drawn drawn, Performance& performance);

}  // namespace cueline::director
