// Whatever can run into something, as shapes at even times, and where two of them meet.
#pragma once

#include "director/state/show.h"

namespace cueline::director {

/// An actor, or a prop that is pushed or swung.
struct Mover {
    struct Timed : Span {
        const Task* task = nullptr;
    };

    std::optional<ActorId> actor;
    std::optional<PropId> prop;
    std::string id;
    double radius = 0;
    double interval = 0;                   ///< seconds between looks
    std::vector<Timed> tasks;              ///< that move it, in order
    std::span<const scene::Block> shapes;  ///< at each look; an actor's is the trunk, projected on the floor
    Presence presence;
    double longest_step = 0;       ///< metres between two looks, in this batch
    double changes_at = HUGE_VAL;  ///< when its first task of this batch starts

    const scene::Block& at(double time) const {
        return shapes[std::size_t(std::clamp(time / interval + 0.5, 0.0, double(shapes.size() - 1)))];
    }

    /// The task that last started, and the next.
    std::array<const Timed*, 2> around(double time) const;

    /// One of the two has to be an actor.
    bool touches(double time, const Mover& other, double other_time) const;
};

struct Clash {
    const Mover& a;
    const Mover& b;
    double time;
};

/// Keeps each mover's shapes from one round to the next, and makes only those that have changed.
class Tracer {
public:
    explicit Tracer(const Show& show)
        : show_(show), traces_(show.stage().cast.size() + show.stage().set.props.size()) {}

    /// As last baked. They are valid until the next call.
    std::vector<Mover> movers();

    /// What an actor does from then on has changed.
    void forget(ActorId actor, double time) { cut(traces_[actor], time); }

private:
    void cut(std::vector<scene::Block>& trace, double time) const;
    void trace(Mover& mover);

    const Show& show_;
    double interval_ = 0;
    std::vector<std::vector<scene::Block>> traces_;  ///< of each actor and then each prop
};

/// The first time from `now` on at which each pair meets.
std::vector<Clash> find_clashes(const std::vector<Mover>& movers, double now);

}  // namespace cueline::director
