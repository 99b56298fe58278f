// The first stage: all that is known before anything is performed. No later stage changes it.
#pragma once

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

    const scene::Scene& scene;
    Assets& assets;
    scene::Stage stage;
    grammar::ParseTree tree;  ///< its diagnostics begin with those of the files
    Table<ActorId, Actor> actors;
    std::vector<ShelvedClip> clips;

    const scene::ActionLibrary& actions() const { return *stage.actions; }
    const motionlib::Body& body(ActorId actor) const { return *actors[actor].body; }
};

/// Reads the scene's files, and parses its drawing and its directions. Throws FileError for a rule file, an
/// action, a kind of prop or a role that cannot be read.
Setup load(const scene::Scene& scene, Assets& assets);

}  // namespace cueline::director
