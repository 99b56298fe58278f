// Who is in the scene, and what they have been told. Only the script writes it.
#pragma once

#include "director/load/setup.h"
#include "director/result/take.h"

namespace cueline::director {

struct Roster {
    struct Actor {
        Presence presence;
        std::vector<grammar::Command> bans;
        std::size_t paths_left = 0;  ///< drawn, and not yet staged

        /// When they can first do anything. One who has yet to be told to enter can already speak.
        double ready_at() const { return presence.enters < HUGE_VAL ? presence.enters : 0; }
    };

    explicit Roster(const Setup& setup) : actors(setup.actors.size()) {}

    const Actor& operator[](ActorId actor) const { return actors[actor]; }

    Table<ActorId, Actor> actors;
    double now = 0;        ///< when this batch is decided on; nothing in it starts before
    bool is_live = false;  ///< something may happen after the first batch
};

}  // namespace cueline::director
