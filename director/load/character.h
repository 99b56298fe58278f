// What an actor's traits make of a general action, and what they rule out.
#pragma once

#include "director/load/ids.h"
#include "scene/action_library.h"

namespace cueline::director {

/// The text of traits.json.
std::string_view built_in_traits();

struct Character {
    ActionId gait;  ///< what "go" is
    double speed = 1;

    struct Limit {
        std::string action;  ///< or a group of them
        std::string trait;
    };
    std::vector<Limit> limits;

    /// The trait that rules that action out. Null if none does.
    const std::string* ruled_out_by(const scene::ActionLibrary& actions, ActionId action) const;
};

Character character_of(const std::vector<std::string>& traits, const scene::ActionLibrary& actions);

}  // namespace cueline::director
