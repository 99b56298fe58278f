// What an actor's traits make of a general action, and what they rule out.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "motionlib/locomotion/gait.h"

namespace cueline::director {

/// The text of traits.json.
std::string_view built_in_traits();

struct Character {
    motionlib::Gait gait = motionlib::Gait::walk;  ///< what "go" is
    double speed = 1;
    std::map<std::string, std::string, std::less<>>
        cannot;  ///< from an action to the trait that rules it out
};

Character character_of(const std::vector<std::string>& traits);

}  // namespace cueline::director
