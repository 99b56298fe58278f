// One square of the floor plan, as the convex polygons in which a body can stand. Recast makes them.
#pragma once

#include "planner/ways/layout.h"

namespace cueline::planner {

/// The room that a body takes up, in metres.
struct Girth {
    double radius = 0.27;  ///< that its middle keeps from every solid
    double height = 1.7;
};

struct NavTile {
    static constexpr double cell = 0.05;  ///< metres
    static constexpr int cells = 96;
    static constexpr double width = cell * cells;

    /// Metres that its floors may be above or below the level that it is built for.
    static constexpr double headway = 80;

    struct Polygon {
        static constexpr int most_corners = 6;
        static constexpr int wall = -1;
        static constexpr int rim = -2;  ///< less the side of the tile: 0 for -X, 1 for +Z, 2 for +X, 3 for -Z

        int count = 0;
        std::array<Vec3, most_corners> corners;
        std::array<int, most_corners> beyond{};  ///< each edge: a polygon's number, or a wall, or the rim
        std::optional<PropId> door;              ///< whose shut leaf stands in it
    };
    std::vector<Polygon> polygons;
};

/// All that a tile is made of.
struct TileStuff {
    Eigen::Vector2i number;  ///< how many widths its corner is from the origin, in x and z
    double level = 0;
    Girth girth;
    std::vector<scene::Solid> solids;
    std::vector<PropId> shut_doors;

    /// Within which solids have a bearing on it.
    scene::PlanBox surroundings() const;
};

/// Built once for the same stuff. Throws std::runtime_error if Recast has any complaint.
std::shared_ptr<const NavTile> tile_of(const Layout& layout, const TileStuff& stuff);

}  // namespace cueline::planner
