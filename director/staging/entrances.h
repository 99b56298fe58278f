// Nobody appears inside somebody else, or inside the furniture.
#pragma once

#include "director/state/log.h"
#include "director/state/show.h"

namespace cueline::director {

class Entrances {
public:
    /// Is told of each who comes into the scene after its start, or elsewhere than on their own mark.
    using Listener = std::function<void(ActorId, const scene::Mark&)>;

    Entrances(const Show& show, WorldState& world, Log& log, Listener listener);

    /// On their own mark if that is free, and otherwise on the nearest that is. It does nothing a second
    /// time.
    void bring_on(ActorId actor);
    void bring_on_all_who_are_due();

private:
    /// Where the others are when the actor enters, and just after.
    std::vector<Vec3> places_of_others(ActorId actor) const;

    const Show& show_;
    WorldState& world_;
    Log& log_;
    Listener listener_;
    std::vector<ActorId> off_stage_;  ///< ascending
};

}  // namespace cueline::director
