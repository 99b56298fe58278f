// Where a game would have an actor's capsule.
#pragma once

#include "director/result/performance.h"

namespace cueline::director {

/// On the floor under the hips, and turned about Y as they face. The sway of a stride and the steps of a
/// stair are smoothed away.
ik::Frame root_at(const Performance& performance, ActorId actor, double time);

}  // namespace cueline::director
