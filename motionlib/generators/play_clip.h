#pragma once

#include "motionlib/generators/clip.h"
#include "motionlib/playback/skill.h"

namespace cueline::motionlib {

struct ClipPlaying {
    Skill skill;
    Mark end;  ///< where it leaves the body, in the clip's last posture
};

/// From resting on `mark` in the clip's first posture. The body steps into the clip and, if that ends
/// standing, out of it again. Otherwise it holds the last pose.
ClipPlaying play_clip(const Body& body, const Mark& mark, const std::shared_ptr<const Clip>& clip);

}  // namespace cueline::motionlib
