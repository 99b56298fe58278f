// What is left to the planner. Each of these reports what cannot be done.
#pragma once

#include "director/performer.h"

namespace cueline::director {

/// Does what the motion's verb asks of its prop.
void use_prop(Performer& who);

/// Gets the motion's prop to the end of its curve.
void move_prop(Performer& who);

// Each returns false if there is no plan.
bool open_door(Performer& who, std::size_t door, const std::string& because);
bool fetch(Performer& who, std::size_t prop, const std::string& because);
bool go_to(Performer& who, const scene::Mark& mark, const std::string& because, bool is_the_motion = false);

/// A moment's pause in place of a motion that is not done, so that its cues still have something to hold.
void stand_by(Performer& who);

}  // namespace cueline::director
