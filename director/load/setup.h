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
        std::shared_ptr<const Role> role;  ///< null for one who has none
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

    const scene::ActionLibrary& actions() const { return *stage.actions; }
    const motionlib::Body& body(ActorId actor) const { return *actors[actor].body; }
};

/// Reads the scene's files, and parses its drawing and its directions. Throws FileError for a rule file, an
/// action, a kind of prop or a role that cannot be read.
Setup load(const scene::Scene& scene, Assets& assets);

}  // namespace cueline::director
