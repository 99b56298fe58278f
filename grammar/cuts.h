// The places along a stroke at which one motion may give way to another.
#pragma once

#include <optional>
#include <vector>

#include "scene/curve.h"
#include "scene/set.h"

namespace cueline::grammar {

/// Shares of a curve.
struct Span {
    double from = 0;
    double to = 1;
};

/// Where the curve is in the air, an arch at a time. Scraps of floor too short to walk belong to the arches.
std::vector<Span> find_arches(const scene::Curve& curve, const scene::Set& set);

/// How far a point is above the floor. On stairs, that is the line over their edges.
double clearance(const scene::Set& set, const scene::Vec3& point);

struct Wiggle {
    Span span;
    double width = 0;  ///< metres
};

/// Where a curve on the floor weaves finely from side to side, and more than an unsteady hand would make it.
/// `pixel` is the metres that one covered in the view that it was drawn in, if that is known.
std::vector<Wiggle> find_wiggles(const scene::Curve& curve, std::optional<double> pixel);

/// Metres. Smoothing by this much removes a wiggle and leaves the path.
inline constexpr double wiggle_radius = 0.24;

}  // namespace cueline::grammar
