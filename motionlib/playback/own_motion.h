// Controls cannot say all that a rig's own clip does: a collarbone, a wrist past its limits, a tail. So the
// clip plays on the controls as any other, and what they have left out is put back into the finished pose.
#pragma once

#include "motionlib/body/controls.h"
#include "motionlib/body/extras.h"

namespace cueline::motionlib {

struct OwnFrame {
    OwnPose pose;
    Controls controls;  ///< the same moment, as well as controls can say it
    double weight = 0;
    bool is_upper_body = false;
    bool plants_feet = false;  ///< its ankles are to be where the controls have them
};

/// Bends the legs of `pose` so that its ankles are where the controls have them. Returns the metres by which
/// the hips have to sink for that.
double plant_feet(const Body& body, const Controls& controls, ik::Pose& pose);

/// `pose` is solved from `controls`. As far as those are the frame's, it becomes the frame's pose; whatever
/// else they do stays on top of that.
OwnLayer lay_over(const Body& body, OwnFrame frame, const Controls& controls, ik::Pose& pose);

}  // namespace cueline::motionlib
