// How feet are fitted to stairs.
#pragma once

#include "motionlib/generators/locomotion/trajectory.h"

namespace cueline::motionlib {

/// How many risers a second the trajectory passes at that time. None unless it is on or by stairs.
std::optional<double> rate_of_risers(const scene::Set& set, const Trajectory& trajectory, double time);

/// The nearest place to `sole`, forward or back, at which the foot is on one tread and in no riser.
Vec3 on_a_tread(const scene::Set& set, const Body& body, const Vec3& sole, double yaw);

/// How far a foot has to rise to be above the floor from heel to toe.
double depth_in_treads(const scene::Set& set, const Body& body, const LegControls& leg);

}  // namespace cueline::motionlib
