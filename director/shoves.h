// The geometry of pushing a prop from where it is to somewhere else.
#pragma once

#include "director/world.h"

namespace cueline::director {

struct Shove {
    std::size_t prop = 0;
    scene::Curve way;  ///< of the point between the pushers, who follow the load
    scene::Mark start;
    scene::Mark end;
    double ahead = 0;  ///< metres from that point to the middle of the load

    Vec3 destination() const { return end.to_world({0, 0, ahead}); }
};

/// Metres from the point between them to each of two pushers.
inline constexpr double team_spread = 0.26;

/// Metres from a pusher to the face of the load.
inline constexpr double pushing_gap = 0.62;

/// Along `drawn` where that is clear, from whichever face has room behind it. With `last_leg`, it then goes
/// on straight by that much, even up against a wall. None if there is no way.
std::optional<Shove> plan_shove(const World& world, std::size_t prop, const scene::Curve& drawn,
                                const Vec3& last_leg = Vec3::Zero());

}  // namespace cueline::director
