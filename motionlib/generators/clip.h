// A recorded motion as controls of the standard body, so that it plays on any body and blends with any skill.
#pragma once

#include <functional>

#include "motionlib/body/extras.h"
#include "motionlib/generators/locomotion/cycle.h"
#include "scene/posture.h"

namespace cueline::motionlib {

struct Clip {
    std::string name;
    /// Its feet are pinned wherever they touch down. It starts as `starts` would rest at the origin.
    Footage footage;
    scene::PostureId starts = scene::standing;  ///< a built-in one
    scene::PostureId ends = scene::standing;
    std::size_t contacts = 0;
    std::shared_ptr<const Cycle> cycle;  ///< its steadiest stride, if it walks or runs
    Footage unpinned;                    ///< the same, with the feet as they were recorded
    double facing = 0;                   ///< in which it starts in its file
    /// At a time of the footage, and turned as that is. Only the body that the clip was made for has this.
    std::function<OwnPose(double time)> own;
};

}  // namespace cueline::motionlib
