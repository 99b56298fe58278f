// A crowd once it has its extras.
#pragma once

#include "director/load/ids.h"
#include "grammar/parse_tree.h"

namespace cueline::director {

struct CastCrowd {
    /// An extra's own version of what the leader does.
    struct Following {
        ActorId actor;
        std::size_t motion = 0;         ///< into ParseTree::motions
        grammar::MotionPoint led_from;  ///< where in the leader's motion it starts
        double lag = 0;                 ///< seconds after the leader, if the leader starts from rest there
    };

    const scene::Crowd* entry = nullptr;
    std::vector<ActorId> extras;              ///< the leader is first
    std::vector<std::vector<ActorId>> rings;  ///< of those who talk
    bool is_drawn_for = false;                ///< the leader has motions
    std::vector<Following> followings;        ///< in the order in which they are to be staged

    ActorId leader() const { return extras.front(); }
};

/// What extras do that nobody can be told to. The files are in crowd_actions/.
struct CrowdActions {
    std::array<ActionId, 2> talking;
    ActionId agreeing;
    ActionId looking;
};

}  // namespace cueline::director
