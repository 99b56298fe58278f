// What an action of key poses does to its prop.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// The actor has the prop in a hand, or stands by it. Returns the hand for it; none if it cannot be got to.
std::optional<motionlib::Side> get_to_the_prop(Performer& who);

double natural_time_of_effects(const scene::Action::Effects& effects, const motionlib::Skill& skill);

/// All but a throw.
void apply_effects(Performer& who, motionlib::Side side, Task& task);

}  // namespace cueline::director
