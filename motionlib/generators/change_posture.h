#pragma once

#include "motionlib/playback/skill.h"
#include "motionlib/pose/postures.h"

namespace cueline::motionlib {

/// From the last of one chain of keys (see keys_to) to the last of another: back as far as they differ, and
/// on from there. The feet stay on the mark, unless it has another `end`. The body then swings round to that
/// on its hips with the feet up, as on the side of a bed.
Skill change_posture(const Body& body, const Mark& mark, const std::vector<KeyPose>& from,
                     const std::vector<KeyPose>& to, double energy, const std::optional<Mark>& end = {});

/// One who sits goes from one mark to another, holding the seat, and moving one foot after the other. The
/// hips have gone `scene::ease(share)` of the way at each share of its time.
Skill shift_on_seat(const Body& body, const KeyPose& seated, const Mark& from, const Mark& to);

}  // namespace cueline::motionlib
