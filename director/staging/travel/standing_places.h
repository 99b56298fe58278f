// Where to stand.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// Clear of the set, and of where everyone else is or is going.
bool is_vacant(const Performer& who, const Vec3& place);

/// Without taking a step, or getting up.
bool is_within_reach(const Performer& who, const Vec3& place);

struct Spot {
    scene::Mark mark;
    double cost = 0;  ///< in metres of walking
};

/// Round `middle`, and facing it.
std::vector<Spot> ring_round(const Performer& who, const Vec3& middle, double radius, double cost);

/// Drops the spots that are on another storey than the thing at that place, or beyond a wall from it.
void keep_those_by(const Performer& who, const Vec3& thing, std::vector<Spot>& spots);

/// Of those that are vacant, allowed and can be got to, the one for which its cost and the way there are
/// least. It is put on the floor.
std::optional<scene::Mark> best_spot(const Performer& who, std::vector<Spot> spots);

/// At one of those distances, with no wall between.
std::optional<scene::Mark> spot_to_reach(const Performer& who, const Vec3& target,
                                         std::initializer_list<double> distances);

}  // namespace cueline::director
