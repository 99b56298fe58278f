// The shortest way across tiles, which are asked for only as the search comes to them.
#pragma once

#include "planner/ways/nav_tile.h"

namespace cueline::planner {

/// What a shut door adds to a way, in metres of walking. It is infinite for one that has to stay shut.
using Toll = std::function<double(PropId door)>;

using TileSource = std::function<std::shared_ptr<const NavTile>(const Eigen::Vector2i& number)>;

/// Its corners, both ends included, or none. An end may be a little inside the margin that a body keeps.
std::optional<std::vector<Vec3>> find_way(const TileSource& tiles, const Toll& toll, const Vec3& from,
                                          const Vec3& to);

}  // namespace cueline::planner
