// Finds actors who would run into each other, or into a prop that moves, and says which is to give way, and
// how.
#pragma once

#include "director/traffic/movers.h"

namespace cueline::director {

struct Advice {
    std::vector<Constraint> constraints;  ///< if there are any, the batch has to be timed and baked again
    scene::Diagnostics diagnostics;       ///< of what could not be put right, if there are none
};

class Traffic {
public:
    explicit Traffic(const Show& show) : show_(show), tracer_(show) {}

    /// Looks at the batch as last baked. Only its own tasks give way.
    Advice inspect();

    /// What an actor does from then on has changed.
    void forget(ActorId actor, double time) { tracer_.forget(actor, time); }

private:
    /// A mover, and its task that has to do with a clash.
    struct Party {
        const Mover* mover = nullptr;
        const Mover::Timed* timed = nullptr;
    };

    bool is_committed(const Party& party) const { return show_.graph.is_committed(party.timed->task->id); }
    std::optional<Constraint> resolve(const Clash& clash);
    Ordering hold_back(const Party& own, const Party& other) const;
    std::optional<Constraint> detour(const Party& own, const Mover& other, double time) const;
    std::optional<Constraint> halt(const Party& own, const Party& other, double time) const;

    const Show& show_;
    Tracer tracer_;
    int rounds_ = 0;                                                       ///< in this batch
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> attempts_;  ///< by the ranks of two tasks
};

}  // namespace cueline::director
