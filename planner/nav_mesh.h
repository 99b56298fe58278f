// Recast and Detour, behind plain types.
#pragma once

#include <memory>

#include "scene/set.h"

namespace cueline::planner {

using scene::Vec3;

class NavMesh {
public:
    /// For a body of this radius, on the ground, the set's raised floors and levels, and the walkable among
    /// `solids`.
    NavMesh(const scene::Set& set, const std::vector<scene::Block>& solids, double radius);
    NavMesh(NavMesh&&) noexcept;
    ~NavMesh();

    /// The corners of the shortest way, both ends included, or none. An end may be a little inside the margin
    /// that the radius keeps, or anywhere on the open ground beyond the set.
    std::optional<std::vector<Vec3>> find_way(const Vec3& from, const Vec3& to) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace cueline::planner
