// Where the things that the view shows are, for drawing them, picking them and framing them.
#pragma once

#include "app/view/camera.h"
#include "director/performance.h"

namespace cueline::view {

/// One who comes in later has none where they do, unless something is drawn there.
bool has_a_ghost(const director::Performance& performance, std::size_t figure);

/// A stroke as it is shown. A cue runs between the points that it joins, wherever those now are.
scene::Curve shown_curve(const scene::Scene& scene, const grammar::ParseTree& tree, std::size_t stroke);

/// The world places of an actor's joints.
std::vector<Vec3> joint_places(const director::Take& take, std::size_t actor, double time);

/// Points that outline all that happens between two times.
std::vector<Vec3> outline_of_action(const director::Performance& performance, double from, double to);
std::vector<Vec3> outline_of_ink(const scene::Scene& scene, const grammar::ParseTree& tree);

/// A height at which to cut the set away, so that no ceiling hides the actors: just over the highest of them.
/// Infinite if no figure is under one.
double slice_over_actors(const director::Performance& performance, double time);

/// A yaw from which the points are seen mostly across, and a little along.
double telling_yaw(std::span<const Vec3> points);

}  // namespace cueline::view
