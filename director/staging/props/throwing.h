// A prop that leaves a hand, and flies.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// Where what the call throws is meant to come down. Throws grammar::Objection if that is too far.
Vec3 aim_of_throw(const Performer& who);

/// Whether it is thrown to the partner, and not at them.
inline bool is_for_catching(const ActionCall& call) {
    return call.manner.relation == grammar::Relation::near;
}

struct Flight {
    Vec3 from;  ///< of its base
    Vec3 aim;
    double rise = 0;  ///< metres above the higher of those
    double at = 0;    ///< the natural time at which it leaves
};

/// The task sends it off, and lasts until it has come to rest, short of anything that is in its way.
void send_flying(Performer& who, PropId prop, const Flight& flight, Task& task);

/// The call's prop, from the hand of that gesture. If there is a `reply`, that hand of the partner's catches
/// it.
void throw_prop(Performer& who, const motionlib::Gesture& gesture, const Vec3& aim, Task& task,
                std::optional<Task>& reply, motionlib::Side theirs);

}  // namespace cueline::director
