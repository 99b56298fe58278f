// Strokes that are pinned to a clip.
#pragma once

#include "director/performer.h"
#include "motionlib/clips/clip.h"

namespace cueline::director {

/// The clip that the motion's stroke names: the actor's own before anyone else's. If there is none, says so,
/// and what stands in.
std::shared_ptr<const motionlib::Clip> clip_for(const Performer& who, std::string_view stand_in);

/// From where the actor is, as part of that step.
Task& play(Performer& who, const std::shared_ptr<const motionlib::Clip>& clip, std::size_t step);

}  // namespace cueline::director
