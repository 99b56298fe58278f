// The first stage: all that is known before anything is performed. No later stage changes it.
#pragma once

#include "director/load/cast_crowd.h"
#include "director/load/casting.h"
#include "director/load/character.h"
#include "grammar/parse_tree.h"

namespace cueline::director {

struct Setup {
    struct Actor {
        std::shared_ptr<const motionlib::Body> body;
        Character character;
        std::shared_ptr<const Role> role;              ///< null for one who has none
        std::optional<ActionId> mood;                  ///< in which they start; none for an extra
        std::optional<PropId> perch;                   ///< that they start on
        std::array<std::optional<PropId>, 2> holding;  ///< at the start, by side
        std::size_t seat = 0;                          ///< if they start in a vehicle
    };

    /// The figures and motions as they were parsed, before those of crowds were shared out among the extras.
    struct Drawn {
        std::vector<grammar::Figure> figures;
        std::vector<grammar::Motion> motions;
    };

    const scene::Scene& scene;
    Assets& assets;
    scene::Stage stage;
    grammar::ParseTree tree;  ///< its diagnostics begin with those of the files
    Table<ActorId, Actor> actors;
    std::vector<ShelvedClip> clips;
    std::vector<CastCrowd> crowds;  ///< those that hold anybody
    CrowdActions crowd_actions;     ///< if there are crowds
    Drawn drawn;                    ///< if there are crowds

    std::vector<std::size_t> opening_moods;  ///< nodes of the tree

    const scene::ActionLibrary& actions() const { return *stage.actions; }
    /// Whether the order only says how its actor feels from the start, and so makes no step.
    bool sets_the_opening_mood(const grammar::Order& order) const {
        return std::ranges::count(opening_moods, order.node) > 0;
    }
    const motionlib::Body& body(ActorId actor) const { return *actors[actor].body; }
};

/// Reads the scene's files, and parses its drawing and its directions. Throws FileError for a rule file, an
/// action, a kind of prop or a role that cannot be read.
Setup load(const scene::Scene& scene, Assets& assets);

}  // namespace cueline::director
