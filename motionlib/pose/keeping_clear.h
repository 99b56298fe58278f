// The last word on a pose: hands and feet stop at what is solid, and the head ducks under it.
#pragma once

#include <functional>

#include "motionlib/body/controls.h"
#include "scene/block.h"
#include "scene/terrain.h"

namespace cueline::motionlib {

/// What is within a body's span.
struct Obstacles {
    std::span<const scene::Solid* const> solids;
    const scene::Terrain* terrain = nullptr;
};

/// Metres on the floor plan from the hips, beyond which a solid cannot be touched.
double span_of(const Body& body);

Vec3 toe_tip(const Body& body, const LegControls& leg);

/// 0 for one who is upright or in the air, and 1 for one whose hands could be in the floor.
double nearness_to_the_floor(const Body& body, const Controls& pose);

/// It changes nothing that is clear already, and changes smoothly with the pose.
void keep_clear(const Body& body, const Obstacles& near, Controls& pose);

/// The same for `pose`, which is `pose_at(time)`. What the arms do is spread over the moments round that
/// time, so that a hand that slips past a corner does not snap forward.
void keep_clear(const Body& body, const Obstacles& near, const std::function<Controls(double)>& pose_at,
                double time, Controls& pose);

}  // namespace cueline::motionlib
