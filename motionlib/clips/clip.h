// A recorded motion as controls of the standard body, so that it plays on any body and blends with any skill.
#pragma once

#include "motionlib/assets/humanoid.h"
#include "motionlib/clips/cycle.h"

namespace cueline::motionlib {

struct Clip {
    std::string name;
    /// Its feet are pinned wherever they touch down. It starts as `starts` would rest at the origin.
    Footage footage;
    scene::Posture starts = scene::Posture::stand;
    scene::Posture ends = scene::Posture::stand;
    std::size_t contacts = 0;
    std::shared_ptr<const Cycle> cycle;  ///< its steadiest stride, if it walks or runs
};

Clip make_clip(const Model& model, const Humanoid& humanoid, const Model::Recording& recording);

/// The mark on which the body would rest in that posture, to be where the pose has it.
Mark mark_under(const Body& body, const Controls& pose, scene::Posture posture);

}  // namespace cueline::motionlib
