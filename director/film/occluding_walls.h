// As on a stage, a wall that is in the lens's way is taken out for the shot.
#pragma once

#include "director/result/performance.h"

namespace cueline::director {

/// For each wall, whether for much of the shot it hides what the camera looks at, or an actor in the picture
/// who is no farther off. So one that somebody only leaves through stays. A wall goes whole, and for the
/// whole shot, so that nothing pops.
std::vector<bool> walls_in_the_way(const Performance& performance, const Cut& cut);

}  // namespace cueline::director
