// What the extras of a crowd do while it is going nowhere: mill, talk or watch.
#pragma once

#include "director/load/standing_room.h"
#include "director/state/show.h"

namespace cueline::director {

/// One thing that an extra is to do. It is far smaller than the call that it becomes.
struct Doing {
    double time = 0;  ///< seconds before which it does not start
    ActorId actor;
    ActionId action;
    std::optional<Vec3> place;  ///< to stroll to, or else to turn to or to look at
    std::optional<Entity> goal;
    double speed = 1;
    double energy = 0.5;
};

/// In order of time, and each meant to be over by `until`. `taken` has everybody's place, and is kept up to
/// date. Those who have a path ahead of them end where they began.
std::vector<Doing> plan_pastime(const Show& show, const CastCrowd& crowd, double until,
                                const StandingRoom& room, TakenPlaces& taken);

}  // namespace cueline::director
