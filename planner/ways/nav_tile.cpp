#include "planner/ways/nav_tile.h"

#include <Recast.h>

#include "scene/polygon.h"

namespace cueline::planner {
namespace {

constexpr double cell_height = 0.02;  // metres; Recast has 13 bits of them
constexpr int climb = 14;             // of those: a step of 0.25 m, however its two floors are rounded
constexpr double longest_edge = 2;    // metres, so that a polygon's corners tell the height of its floor

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

int erosion_for(const Girth& girth) {
    return int(std::lround(girth.radius / NavTile::cell));
}

/// Cells round the tile that are built with it, so that it fits its neighbours.
int border_for(const Girth& girth) {
    return erosion_for(girth) + 3;
}

/// Recast can complain of a broken mesh, and still report success.
class Complaints : public rcContext {
public:
    void check(bool succeeded) const {
        if (!succeeded || !first_.empty()) throw std::runtime_error("the floor cannot be mapped: " + first_);
    }

private:
    void doLog(const rcLogCategory category, const char* message, const int length) override {
        if (category != RC_LOG_PROGRESS && first_.empty()) first_.assign(message, std::size_t(length));
    }

    std::string first_;
};

/// It works about an origin of its own, since Recast works in floats.
class TileBuilder {
public:
    TileBuilder(const scene::Set& set, const TileStuff& stuff)
        : set_(set),
          stuff_(stuff),
          side_(NavTile::cells + 2 * border_for(stuff.girth)),
          origin_(scene::raised(stuff.surroundings().min(), stuff.level - NavTile::headway)),
          size_(side_ * NavTile::cell, 2 * NavTile::headway, side_ * NavTile::cell) {
        const Eigen::Vector3f low = Eigen::Vector3f::Zero();
        const Eigen::Vector3f high = size_.cast<float>();
        recast_.check(rcCreateHeightfield(&recast_, *field_, side_, side_, low.data(), high.data(),
                                          float(NavTile::cell), float(cell_height)));
    }

    NavTile build(const std::vector<scene::Terrain::Triangle>& raised_floors) {
        add_ground();
        if (set_.terrain) {
            for (const auto& triangle : set_.terrain->triangles_in({origin_, origin_ + size_}))
                add(triangle, scene::Terrain::is_floor(triangle));
        }
        for (const scene::Solid& solid : stuff_.solids) add(solid);
        for (const auto& triangle : raised_floors) add(triangle, true);

        const int height = int(stuff_.girth.height / cell_height);
        if (set_.terrain) rcFilterLowHangingWalkableObstacles(&recast_, climb, *field_);
        rcFilterWalkableLowHeightSpans(&recast_, height, *field_);
        const Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        recast_.check(rcBuildCompactHeightfield(&recast_, height, climb, *field_, *open) &&
                      rcErodeWalkableArea(&recast_, erosion_for(stuff_.girth), *open));
        mark_doorways(*open);

        // Monotone regions have no holes and never overlap, so they always give a sound mesh.
        const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
        const Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
        recast_.check(rcBuildRegionsMonotone(&recast_, *open, border_for(stuff_.girth), 0, 0) &&
                      rcBuildContours(&recast_, *open, 0.8F, int(longest_edge / NavTile::cell), *contours));
        if (contours->nconts == 0) return {};
        recast_.check(rcBuildPolyMesh(&recast_, *contours, NavTile::Polygon::most_corners, *mesh));
        return polygons_of(*mesh);
    }

private:
    Vec3 middle_of(int x, int z) const { return origin_ + NavTile::cell * Vec3(x + 0.5, 0, z + 0.5); }

    using Heights = std::array<std::uint16_t, 2>;

    /// None for what is wholly above or below the tile.
    std::optional<Heights> heights_of(double bottom, double top) const {
        const double low = std::floor((bottom - origin_.y()) / cell_height + 1e-6);
        const double high = std::ceil((top - origin_.y()) / cell_height - 1e-6);
        if (high <= 0 || low >= RC_SPAN_MAX_HEIGHT) return std::nullopt;
        return Heights{std::uint16_t(std::max(low, 0.0)),
                       std::uint16_t(std::min<double>(high, RC_SPAN_MAX_HEIGHT))};
    }

    void add_span(int x, int z, const Heights& heights, bool walkable) {
        rcAddSpan(&recast_, *field_, x, z, heights[0], heights[1], walkable ? RC_WALKABLE_AREA : RC_NULL_AREA,
                  1);
    }

    /// At y = 0, but for where a level has a floor under it.
    void add_ground() {
        const bool has_cellars = set_.terrain && set_.terrain->bounds().min().y() < -climb * cell_height;
        const std::optional<Heights> ground = heights_of(-cell_height, 0);
        for (int z = 0; ground && z < side_; ++z) {
            for (int x = 0; x < side_; ++x) {
                if (!has_cellars ||
                    !set_.terrain->floor_under(scene::level(middle_of(x, z)) - 0.01 * Vec3::UnitY()))
                    add_span(x, z, *ground, true);
            }
        }
    }

    void add(const scene::Terrain::Triangle& corners, bool walkable) {
        const auto local = [&](int i) -> Eigen::Vector3f { return (corners[i] - origin_).cast<float>(); };
        rcRasterizeTriangle(&recast_, local(0).data(), local(1).data(), local(2).data(),
                            walkable ? RC_WALKABLE_AREA : RC_NULL_AREA, *field_, 1);
    }

    void add(const scene::Solid& solid) {
        const scene::Block& block = solid.block;
        const scene::PlanBox box = block.box();
        const auto cell_at = [&](const scene::Vec2& place) -> Eigen::Array2i {
            return ((place - scene::on_plan(origin_)).array() / NavTile::cell)
                .max(0)
                .min(side_ - 1)
                .cast<int>();
        };
        const Eigen::Array2i first = cell_at(box.min());
        const Eigen::Array2i last = cell_at(box.max());
        const double touch = 0.499 * NavTile::cell * solid.forward.lpNorm<1>();
        const std::optional<Heights> heights = heights_of(block.base.at.y(), block.top());
        for (int z = first.y(); heights && z <= last.y(); ++z) {
            for (int x = first.x(); x <= last.x(); ++x) {
                const Vec3 out = solid.to_local(middle_of(x, z)).cwiseAbs() - block.size / 2;
                if (out.x() < touch && out.z() < touch) add_span(x, z, *heights, block.walkable);
            }
        }
    }

    /// The floor that a shut door's leaf would take away gets an area of its own, counted from 1.
    void mark_doorways(rcCompactHeightfield& open) {
        for (std::size_t i = 0; i < std::min<std::size_t>(stuff_.shut_doors.size(), RC_WALKABLE_AREA - 1);
             ++i) {
            const scene::StagedProp& door = set_.props[stuff_.shut_doors[i]];
            const Vec3 half = door.size / 2 + Vec3(0, 0, stuff_.girth.radius - NavTile::cell);
            Eigen::Matrix<float, 3, 4> corners;
            for (int k = 0; k < 4; ++k) {
                const Vec3 local(k < 2 ? -half.x() : half.x(), 0, k % 3 == 0 ? -half.z() : half.z());
                corners.col(k) = (door.start.mark.to_world(local) - origin_).cast<float>();
            }
            rcMarkConvexPolyArea(&recast_, corners.data(), 4, corners(1, 0) - 0.5F, corners(1, 0) + 1,
                                 std::uint8_t(i + 1), open);
        }
    }

    NavTile polygons_of(const rcPolyMesh& mesh) const {
        using Polygon = NavTile::Polygon;
        constexpr int at_the_rim = 0x8000;
        const Vec3 corner = scene::raised(stuff_.number.cast<double>() * NavTile::width, origin_.y());
        NavTile tile;
        for (std::ptrdiff_t i = 0; i < mesh.npolys; ++i) {
            const unsigned short* numbers = mesh.polys + 2 * i * mesh.nvp;
            Polygon& polygon = tile.polygons.emplace_back();
            for (int& k = polygon.count; k < mesh.nvp && numbers[k] != RC_MESH_NULL_IDX; ++k) {
                const unsigned short* vertex = mesh.verts + 3 * std::ptrdiff_t(numbers[k]);
                polygon.corners[k] = corner + Vec3(vertex[0] * NavTile::cell, vertex[1] * cell_height,
                                                   vertex[2] * NavTile::cell);
                const int beyond = numbers[mesh.nvp + k];
                polygon.beyond[k] = beyond == RC_MESH_NULL_IDX ? Polygon::wall
                                    : beyond >= at_the_rim     ? Polygon::rim - (beyond - at_the_rim)
                                                               : beyond;
            }
            if (mesh.areas[i] != RC_WALKABLE_AREA) polygon.door = stuff_.shut_doors[mesh.areas[i] - 1];
        }
        return tile;
    }

    const scene::Set& set_;
    const TileStuff& stuff_;
    int side_;  ///< in cells
    Vec3 origin_;
    Vec3 size_;
    Complaints recast_;
    Owned<rcHeightfield> field_{rcAllocHeightfield(), rcFreeHeightField};
};

NavTile bare_ground(const TileStuff& stuff) {
    NavTile::Polygon square{.count = 4};
    for (int k = 0; k < 4; ++k) {
        const Eigen::Vector2i corner = stuff.number + Eigen::Vector2i(k / 2, k % 3 == 0 ? 0 : 1);
        square.corners[k] = scene::raised(corner.cast<double>() * NavTile::width);
        square.beyond[k] = NavTile::Polygon::rim - k;
    }
    return {{square}};
}

}  // namespace

scene::PlanBox TileStuff::surroundings() const {
    const scene::Vec2 corner = number.cast<double>() * NavTile::width;
    const double border = border_for(girth) * NavTile::cell;
    return {corner - scene::Vec2::Constant(border), corner + scene::Vec2::Constant(NavTile::width + border)};
}

std::shared_ptr<const NavTile> tile_of(const Layout& layout, const TileStuff& stuff) {
    const scene::Set& set = layout.set();
    const scene::PlanBox around = stuff.surroundings();
    std::vector<const scene::Room*> raised;
    for (const scene::Room& room : set.rooms) {
        if (room.elevation != 0 && scene::bounds_of(room.outline).intersects(around)) raised.push_back(&room);
    }
    const bool has_terrain = set.terrain && around.intersects({scene::on_plan(set.terrain->bounds().min()),
                                                               scene::on_plan(set.terrain->bounds().max())});
    if (stuff.solids.empty() && stuff.shut_doors.empty() && raised.empty() && !has_terrain)
        return std::make_shared<const NavTile>(bare_ground(stuff));

    scene::Recipe recipe("tile", stuff.number, stuff.level, erosion_for(stuff.girth), stuff.girth.height,
                         stuff.solids, set.terrain);
    for (const PropId door : stuff.shut_doors) recipe.add(door, set.props[door]);
    for (const scene::Room* room : raised) recipe.add(room->outline, room->elevation);
    std::shared_ptr<const NavTile>& tile = layout.tiles()[recipe.fingerprint()];
    if (tile) return tile;
    return tile = remembered(recipe, [&] {
               std::vector<scene::Terrain::Triangle> floors;
               for (const scene::Room* room : raised) {
                   for (scene::Terrain::Triangle triangle : scene::triangles_of(room->outline)) {
                       for (Vec3& corner : triangle) corner.y() = room->elevation;
                       floors.push_back(triangle);
                   }
               }
               return TileBuilder(set, stuff).build(floors);
           });
}

}  // namespace cueline::planner
