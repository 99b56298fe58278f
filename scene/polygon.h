// Outlines on the floor plan, as x and z.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "scene/geometry.h"

namespace cueline::scene {

Eigen::AlignedBox2d bounds_of(std::span<const Vec2> outline);

/// In square metres, of an outline that does not cross itself.
double area_of(std::span<const Vec2> outline);

bool encloses(std::span<const Vec2> outline, const Vec3& point);

/// Triangles that fill the outline, counter-clockwise from above, at y = 0. None if it has no area or
/// crosses itself.
std::vector<std::array<Vec3, 3>> triangles_of(std::span<const Vec2> outline);

inline Vec3 raised(const Vec2& corner, double height = 0) {
    return {corner.x(), height, corner.y()};
}

}  // namespace cueline::scene
