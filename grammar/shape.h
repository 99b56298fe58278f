// Measures of a curve's shape. None depends on where the curve is, or how it is turned about the vertical.
#pragma once

#include <vector>

#include "scene/curve.h"

namespace cueline::grammar {

using scene::Vec3;

/// The circle that a curve most nearly follows.
struct Loop {
    Vec3 centre = Vec3::Zero();
    Vec3 normal = Vec3::UnitY();  ///< unit; the curve goes counter-clockwise about it
    double radius = 0;
    double sweep = 0;      ///< radians, 0 or more
    double roundness = 0;  ///< 1 for a true arc; 0 for a curve that wanders or doubles back

    bool level() const { return std::abs(normal.y()) > 0.7; }
};

struct Zigzag {
    int swings = 0;        ///< how often it doubles back; 0 for an arc or a gentle S
    bool upright = false;  ///< it swings up and down more than sideways
};

struct Shape {
    scene::Curve outline;  ///< through a bounded number of evenly spaced points
    double extent = 0;     ///< metres across
    double top = 0;        ///< the greatest y
    Loop loop;
    Zigzag zigzag;
    int loops = 0;  ///< loops in an arch: positive if they roll the way that it travels
};

Shape shape_of(const scene::Curve& curve);

/// The radians through which `points` go counter-clockwise about the line through `centre` along `axis`.
double winding(const std::vector<Vec3>& points, const Vec3& centre, const Vec3& axis);

}  // namespace cueline::grammar
