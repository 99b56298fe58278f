#pragma once

#include "motionlib/body/controls.h"

namespace cueline::motionlib {

/// The controls that solve_pose() would make that pose of. They know nothing of a knee's splay, of the
/// fingers, or of a neck that takes more than its share.
Controls controls_of(const Body& body, const ik::Pose& pose);

}  // namespace cueline::motionlib
