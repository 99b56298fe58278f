// Who has a prop, and when.
#pragma once

#include "director/result/take.h"

namespace cueline::director {

struct Hold {
    ActorId actor;
    scene::Socket socket = scene::Socket::hand;
    int joint = 0;    ///< of the actor's body, that the socket moves with
    double from = 0;  ///< seconds; either may be infinite
    double until = 0;

    bool lasts_at(double time) const { return time >= from && time < until; }
};

/// In order of time. A change of grip is no new hold.
std::vector<Hold> holds_of(const Take& take, std::size_t prop);

}  // namespace cueline::director
