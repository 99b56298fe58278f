// Recordings: those that a stroke or a direction names, and those of action files.
#pragma once

#include "director/staging/performer.h"
#include "motionlib/generators/play_clip.h"

namespace cueline::director {

/// The action's own file, or else the clip of that name: the actor's own before anyone else's. Null if there
/// is none.
std::shared_ptr<const motionlib::Clip> find_clip(const Performer& who, ActionId action,
                                                 const std::string& wanted);

/// The one that the call or its action names. If there is none, says so, and what stands in.
std::shared_ptr<const motionlib::Clip> clip_for(const Performer& who, std::string_view stand_in);

/// Makes the clip's stride the lap's gait. False if it has none.
bool take_stride_of(const motionlib::Clip& clip, motionlib::Lap& lap);

/// From where the actor is, as part of that step.
Task& play(Performer& who, const motionlib::Reel& reel, StepId step);

}  // namespace cueline::director
