// What is left to the planner. Each of these says what cannot be done, and returns false for it.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// Makes that key of the prop's state true.
bool bring_about(Performer& who, PropId prop, std::string_view state, const std::string& because);

/// Gets the prop into a hand. With no reason, that is the call's own step.
bool fetch(Performer& who, PropId prop, const std::string& because);

bool go_within_reach(Performer& who, PropId prop, const std::string& because);

/// As inserted steps, unless it `is_the_call`.
bool go_to(Performer& who, const scene::Mark& mark, const std::string& because, bool is_the_call = false);

/// Gets the call's prop to the end of `course`.
void shove(Performer& who, const scene::Curve& course, const std::string& because);

}  // namespace cueline::director
