// A recorded motion as controls of the standard body, so that it plays on any body and blends with any skill.
#pragma once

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
};

}  // namespace cueline::motionlib
