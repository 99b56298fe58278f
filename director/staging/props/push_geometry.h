// How a prop can be pushed from where it is to somewhere else.
#pragma once

#include "director/state/world_state.h"

namespace cueline::director {

/// Metres from the point between them to each of two pushers.
inline constexpr double team_spread = 0.26;

/// Metres from a pusher to the face of the load.
inline constexpr double pushing_gap = 0.62;

/// Along `drawn` where that is clear, from whichever face has room behind it. With `last_leg`, it then goes
/// on straight by that much, even up against a wall. None if there is no way.
std::optional<PushCourse> plan_push(const WorldState& world, PropId prop, const scene::Curve& drawn,
                                    const Vec3& last_leg = Vec3::Zero());

}  // namespace cueline::director
