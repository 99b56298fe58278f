// The ways of people who go along with a leader, each so far ahead and so far to one side.
#pragma once

#include "scene/curve.h"
#include "scene/set.h"

namespace cueline::studio {

struct Walker {
    scene::Mark mark;
    double size = 1;  ///< what the room that they need is multiplied by
};

struct Formation {
    struct Leg {
        scene::Curve curve;
        bool flies = false;
    };
    std::vector<Leg> legs;           ///< of the leader's path, end to end; there is at least one
    Walker leader;                   ///< at the end of it
    std::vector<Walker> followers;   ///< at the start
    std::vector<Walker> bystanders;  ///< who are to be left their room
};

/// A way for each follower. The formation turns with the path, and is drawn in toward it where the set leaves
/// no room. Each way ends clear of the set and of everybody else, and is empty if there is no such place.
std::vector<std::vector<scene::Vec3>> ways_in_formation(const scene::Set& set, const Formation& formation);

}  // namespace cueline::studio
