// The closed-form solver for an arm or a leg: two bones and a hinge between them.
#pragma once

#include "ik/skeleton.h"

namespace cueline::ik {

/// All in one space, whichever the caller likes.
struct LimbGoal {
    Vec3 root = Vec3::Zero();    ///< the shoulder or hip
    Vec3 target = Vec3::Zero();  ///< for the wrist or ankle; may be at the root, or far out of reach
    Vec3 pole = Vec3::UnitZ();   ///< the way the elbow or knee should point; any length, even along the limb
    double upper = 0;            ///< bone lengths; either may be 0
    double lower = 0;
    double most_bend = 2.7;  ///< how far the hinge can fold from straight
    /// The share of the full length over which the limb eases into being straight, falling short of the
    /// target instead of snapping. 0 reaches exactly.
    double softness = 0;
};

struct LimbSolution {
    Vec3 middle;  ///< the elbow or knee
    Vec3 end;     ///< the target, or the nearest point to it that the limb allows
    /// Unit. Turning the upper bone's direction about it by `bend` gives the lower bone's direction.
    Vec3 hinge;
    double bend = 0;  ///< 0 is straight
    bool reached = false;
};

LimbSolution solve_limb(const LimbGoal& goal);

}  // namespace cueline::ik
