// All that actors do unasked. It lies under what they were asked for, and changes no step's time.
#pragma once

#include "director/state/show.h"

namespace cueline::director {

/// Gives the performance its moods, its take faces, and each animation of `tracks` its acting. It is the last
/// stage, since keys have their say in it. Nobody's acting is worked out until they are first sampled, and no
/// line's until it is reached.
void act(const Show& show, Tracks& tracks, Performance& performance);

}  // namespace cueline::director
