// How everybody and everything moves, as last baked. Baking writes it.
#pragma once

#include "director/state/task_graph.h"

namespace cueline::director {

struct Tracks {
    struct Actor {
        std::shared_ptr<motionlib::BaseLayer> base;
        std::shared_ptr<motionlib::Animation> animation;            ///< of the tasks that were last baked
        std::size_t committed = 0;                                  ///< the base layer's bookmark
        std::map<TaskId, std::size_t> bookmarks;                    ///< after each task
        std::array<std::optional<motionlib::Load>, 2> first_loads;  ///< that each hand starts with
    };
    struct Change {
        TaskId task;
        PropTrack::value_type from;
    };

    explicit Tracks(const Setup& setup) : props(setup.stage.set.props.size()) {
        for (const ActorId actor : setup.actors.ids()) {
            auto base = std::make_shared<motionlib::BaseLayer>(
                setup.actors[actor].body, setup.stage[actor].mark, setup.scene.seed * 1009 + actor + 1);
            if (const scene::CastMember& member = setup.stage[actor]; member.posture != scene::standing)
                base->start_in(placed(with_arms(base->body(), first_keys(setup, actor).back()), member.mark));
            actors.add({base, std::make_shared<motionlib::Animation>(base)});
            for (const motionlib::Side side : motionlib::both_sides) {
                const std::optional<PropId> held = setup.actors[actor].holding[side];
                if (held && (side == motionlib::left || !takes_both_hands(setup.stage[*held])))
                    actors.back().first_loads[side] = load_of(setup.stage[*held]);
            }
        }
    }

    void commit() {
        for (Actor& actor : actors) actor.committed = actor.base->bookmark();
    }

    Table<ActorId, Actor> actors;
    Table<PropId, std::vector<Change>> props;  ///< by time
};

}  // namespace cueline::director
