#include "planner/nav_mesh.h"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include "scene/polygon.h"

namespace cueline::planner {
namespace {

// Metres.
constexpr double finest_cell = 0.05;
constexpr double cell_height = 0.04;
constexpr double headroom = 1.7;
constexpr double highest_step = 0.25;
constexpr double margin = 1.5;

constexpr double most_cells = 2e6;
constexpr int most_corners = 1024;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// The set as Recast wants it: about an origin of its own, since it works in floats.
struct Voxels {
    Voxels(const Eigen::AlignedBox3d& bounds, double cell) : origin(bounds.min()), cell(float(cell)) {
        const Eigen::Vector3f low = Eigen::Vector3f::Zero();
        const Eigen::Vector3f high = bounds.sizes().cast<float>();
        rcCreateHeightfield(&context, *field, int(high.x() / cell) + 1, int(high.z() / cell) + 1, low.data(),
                            high.data(), float(cell), float(cell_height));
    }

    void add(const std::array<Vec3, 3>& corners, bool walkable) {
        const auto local = [&](int i) -> Eigen::Vector3f { return (corners[i] - origin).cast<float>(); };
        rcRasterizeTriangle(&context, local(0).data(), local(1).data(), local(2).data(),
                            walkable ? RC_WALKABLE_AREA : RC_NULL_AREA, *field, 1);
    }

    void add(const scene::Block& block) {
        const auto corner = [&](int i, double up) {
            return block.base.to_world(
                block.size.cwiseProduct(Vec3(i % 4 < 2 ? -0.5 : 0.5, up, (i + 1) % 4 < 2 ? -0.5 : 0.5)));
        };
        for (int i = 0; i < 4; ++i) {
            add({corner(i, 0), corner(i + 1, 0), corner(i + 1, 1)}, block.walkable);
            add({corner(i, 0), corner(i + 1, 1), corner(i, 1)}, block.walkable);
        }
        for (const int i : {0, 2}) add({corner(i, 1), corner(i + 1, 1), corner(i + 2, 1)}, block.walkable);
    }

    /// The ground at y = 0, but for where a level has a floor under it.
    void add_ground(const scene::Terrain* terrain) {
        const auto top = std::uint16_t(std::ceil(-origin.y() / cell_height));
        for (int z = 0; z < field->height; ++z) {
            for (int x = 0; x < field->width; ++x) {
                const Vec3 place(origin.x() + (x + 0.5) * cell, -0.01, origin.z() + (z + 0.5) * cell);
                if (terrain != nullptr && terrain->bounds().min().y() < -highest_step &&
                    terrain->floor_under(place))
                    continue;
                rcAddSpan(&context, *field, x, z, std::uint16_t(top - 1), top, RC_WALKABLE_AREA, 1);
            }
        }
    }

    Vec3 origin;
    float cell;
    rcContext context{false};
    Owned<rcHeightfield> field{rcAllocHeightfield(), rcFreeHeightField};
};

bool build(Voxels& voxels, double radius, bool has_risers, dtNavMesh& mesh) {
    rcContext* context = &voxels.context;
    const int height = int(headroom / cell_height);
    const int climb = int(highest_step / cell_height);
    const Owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    if (has_risers) rcFilterLowHangingWalkableObstacles(context, climb, *voxels.field);
    rcFilterWalkableLowHeightSpans(context, height, *voxels.field);
    if (!rcBuildCompactHeightfield(context, height, climb, *voxels.field, *compact) ||
        !rcErodeWalkableArea(context, int(std::lround(radius / voxels.cell)), *compact) ||
        !rcBuildLayerRegions(context, *compact, 0, 4) ||
        !rcBuildContours(context, *compact, 1.0F, int(2 / voxels.cell), *contours) ||
        !rcBuildPolyMesh(context, *contours, DT_VERTS_PER_POLYGON, *polygons)) {
        return false;
    }
    // No detail mesh is built, since heights are taken from the set itself.
    std::fill_n(polygons->flags, polygons->npolys, 1);
    dtNavMeshCreateParams parameters{.verts = polygons->verts,
                                     .vertCount = polygons->nverts,
                                     .polys = polygons->polys,
                                     .polyFlags = polygons->flags,
                                     .polyAreas = polygons->areas,
                                     .polyCount = polygons->npolys,
                                     .nvp = polygons->nvp,
                                     .walkableHeight = float(headroom),
                                     .walkableRadius = float(radius),
                                     .walkableClimb = float(highest_step),
                                     .cs = polygons->cs,
                                     .ch = polygons->ch,
                                     .buildBvTree = true};
    std::copy_n(polygons->bmin, 3, parameters.bmin);
    std::copy_n(polygons->bmax, 3, parameters.bmax);
    unsigned char* data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&parameters, &data, &size) &&
           dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

}  // namespace

struct NavMesh::Parts {
    Eigen::AlignedBox3d bounds;
    double radius = 0;
    Owned<dtNavMesh> mesh{dtAllocNavMesh(), dtFreeNavMesh};
    Owned<dtNavMeshQuery> query{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
    bool built = false;
};

NavMesh::NavMesh(const scene::Set& set, const std::vector<scene::Block>& solids, double radius)
    : parts_(std::make_unique<Parts>()) {
    Eigen::AlignedBox3d& bounds = parts_->bounds;
    for (const scene::Block& block : solids) {
        for (int i = 0; i < 4; ++i)
            bounds.extend(
                block.base.to_world(block.size.cwiseProduct(Vec3(i % 2 - 0.5, 1, i < 2 ? -0.5 : 0.5))));
    }
    if (set.terrain) bounds.extend(set.terrain->bounds());
    if (bounds.isEmpty()) return;
    const Vec3 around(margin + 2 * radius, 2 * headroom, margin + 2 * radius);
    bounds = {Vec3(bounds.min().x() - around.x(), std::min(bounds.min().y(), 0.0) - 0.5,
                   bounds.min().z() - around.z()),
              bounds.max().cwiseMax(scene::level(bounds.max())) + around};

    Voxels voxels(bounds,
                  std::max({finest_cell, std::sqrt(bounds.sizes().x() * bounds.sizes().z() / most_cells),
                            bounds.sizes().maxCoeff() / 30'000}));
    voxels.add_ground(set.terrain.get());
    for (const scene::Terrain::Triangle& triangle :
         set.terrain ? std::span(set.terrain->triangles()) : std::span<const scene::Terrain::Triangle>())
        voxels.add(triangle, scene::Terrain::is_floor(triangle));
    for (const scene::Block& block : solids) voxels.add(block);
    for (const scene::Room& room : set.rooms) {
        if (room.elevation == 0) continue;
        for (std::array<Vec3, 3> triangle : scene::triangles_of(room.outline)) {
            for (Vec3& corner : triangle) corner.y() = room.elevation;
            voxels.add(triangle, true);
        }
    }
    parts_->radius = radius;
    parts_->built = build(voxels, radius, set.terrain != nullptr, *parts_->mesh) &&
                    dtStatusSucceed(parts_->query->init(parts_->mesh.get(), 16'384));
}

NavMesh::NavMesh(NavMesh&&) noexcept = default;
NavMesh::~NavMesh() = default;

std::optional<std::vector<Vec3>> NavMesh::find_way(const Vec3& from, const Vec3& to) const {
    const Eigen::AlignedBox3d& bounds = parts_->bounds;
    if (bounds.isEmpty()) return std::vector{from, to};
    if (!parts_->built) return std::nullopt;
    const dtNavMeshQuery& query = *parts_->query;
    const dtQueryFilter filter;

    std::array<dtPolyRef, 2> ends{};
    std::array<Eigen::Vector3f, 2> places;
    for (int i = 0; i < 2; ++i) {
        const Vec3 inset(parts_->radius + 0.3, 0, parts_->radius + 0.3);
        const Vec3 inside =
            (i == 0 ? from : to).cwiseMax(bounds.min() + inset).cwiseMin(bounds.max() - inset);
        const Eigen::Vector3f local = (inside - bounds.min()).cast<float>();
        query.findNearestPoly(local.data(), Eigen::Vector3f(0.3F, 0.9F, 0.3F).data(), &filter, &ends[i],
                              places[i].data());
        // A point that is far from the mesh would be joined to it through a wall.
        if (ends[i] == 0 || scene::level((places[i] - local).cast<double>()).norm() > 0.3)
            return std::nullopt;
    }
    std::vector<dtPolyRef> corridor(most_corners);
    int count = 0;
    query.findPath(ends[0], ends[1], places[0].data(), places[1].data(), &filter, corridor.data(), &count,
                   most_corners);
    if (count == 0 || corridor[count - 1] != ends[1])
        return std::nullopt;  // Detour gives a partial path, not an error

    std::vector<Eigen::Vector3f> corners(most_corners);
    int found = 0;
    query.findStraightPath(places[0].data(), places[1].data(), corridor.data(), count, corners[0].data(),
                           nullptr, nullptr, &found, most_corners);
    std::vector way{from};
    for (int i = 0; i < found; ++i) {
        const Vec3 corner = corners[i].cast<double>() + bounds.min();
        if (std::min(scene::level(corner - from).norm(), scene::level(corner - to).norm()) > 0.08)
            way.push_back(corner);
    }
    way.push_back(to);
    return way;
}

}  // namespace cueline::planner
