// Where the things that the view shows are, for drawing them, picking them and framing them.
#pragma once

#include "app/view/camera.h"
#include "director/perform.h"

namespace cueline::view {

/// One who comes in later has none where they do, unless something is drawn there.
bool has_a_ghost(const director::Performance& performance, std::size_t figure);

/// A cue that has no points, and joins anything but two curves, is seen only on the timeline.
bool is_shown(const scene::Scene& scene, const grammar::ParseTree& tree, std::size_t stroke);

/// Whether it is shown, and may be in that picture.
bool is_in_sight(const scene::Scene& scene, const grammar::ParseTree& tree, std::size_t stroke,
                 const Camera& camera);

/// A stroke as it is shown. A cue runs between the points that it joins, wherever those now are.
scene::Curve shown_curve(const scene::Scene& scene, const grammar::ParseTree& tree, std::size_t stroke);

/// The world places of an actor's joints.
std::vector<Vec3> joint_places(const director::Take& take, std::size_t actor, double time);

/// Points that outline all that happens between two times.
std::vector<Vec3> outline_of_action(const director::Performance& performance, double from, double to);
std::vector<Vec3> outline_of_ink(const scene::Scene& scene, const grammar::ParseTree& tree);

/// The same for one entry, as it is at that time. Empty for one that has no place.
std::vector<Vec3> outline_of_entry(const scene::Scene& scene, const director::Performance& performance,
                                   const std::string& id, double time);

/// A height at which to cut the set away, so that no ceiling hides the actors: just over the highest of them.
/// Infinite if no figure is under one.
double slice_over_actors(const director::Performance& performance, double time);

/// The same for a lens, which needs nothing cut away unless it is above that.
double slice_under(const director::Performance& performance, const Vec3& eye, double time);

/// The way along the floor that an actor goes between two times, without the sway of each step.
std::vector<Vec3> trail_of(const director::Performance& performance, std::size_t actor, double from,
                           double to);

/// The largest picture of that aspect that fits in `size`.
Vec2 gate_in(const Vec2& size, std::optional<double> aspect);

/// Sees what the viewpoint does, in the gate that fits `size`.
Camera camera_at(const director::Viewpoint& view, const Vec2& size);

/// A camera as it is shown in the drawing: as it is when its first shot starts.
director::Viewpoint resting_viewpoint(const director::Performance& performance, std::size_t camera);

/// A yaw from which the points are seen mostly across, and a little along.
double telling_yaw(std::span<const Vec3> points);

}  // namespace cueline::view
