// How near bodies come to each other and to the set, in any performance.
#pragma once

#include "director/result/performance.h"

namespace cueline::test {

/// The worst that was found, and where.
struct Finding {
    double metres = 0;
    std::string what;
};

/// The least distance between two hips, on the floor plan.
Finding nearest_hips(const director::Performance& played);

/// How far any joint ever is inside a wall, the floor or a piece of a prop.
Finding deepest_joint(const director::Performance& played);

/// How far a capsule of 0.2 m round a trunk ever enters a wall, another actor, or a prop that is not in use.
Finding deepest_trunk(const director::Performance& played);

/// By how much a joint's move in one frame ever differs from the mean of its moves just before and after, at
/// 60 frames a second.
Finding greatest_leap(const director::Performance& played);

/// How far the ball of a foot ever goes while it stays on the floor, for one who is on their feet.
Finding longest_slide(const director::Performance& played);

/// For each actor, the seconds for which they stand still in the course of steps that travel, beyond the
/// moments that setting off and arriving take. Ascending.
std::vector<double> waits_of(const director::Performance& played);

}  // namespace cueline::test
