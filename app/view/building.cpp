#include "app/view/building.h"

#include "scene/polygon.h"
#include "scene/set_meshes.h"

namespace cueline::view {
namespace {

using scene::Vec3;

constexpr scene::Color bare_wall{0xe9, 0xe4, 0xdb};
constexpr scene::Color whitewash{0xf6, 0xf3, 0xee};
constexpr double wall_opacity = 0.11;  // where they are see-through

// Metres.
constexpr double skirting = 0.12;
constexpr double clearance = 0.004;
constexpr double floor_thickness = 0.15;
constexpr double beside_a_wall = 0.15;  // from its middle

/// Gives each triangle to the room that it faces.
void share_out(const scene::Meshes& meshes, const scene::Interiors& interiors, MeshesByRoom& rooms) {
    for (const scene::Mesh& mesh : meshes) {
        for (const std::array<std::uint32_t, 3>& triangle : mesh.triangles) {
            std::array<Vec3, 3> corners;
            for (std::size_t i = 0; i < 3; ++i) corners[i] = mesh.positions[triangle[i]].cast<double>();
            const Vec3 before =
                (corners[0] + corners[1] + corners[2]) / 3 + 0.01 * mesh.normals[triangle[0]].cast<double>();
            scene::Meshes& its = rooms[interiors.room_at(before)];
            auto alike = std::ranges::find_if(its, [&](const scene::Mesh& each) {
                return each.material.color == mesh.material.color &&
                       each.material.opacity == mesh.material.opacity;
            });
            if (alike == its.end()) alike = its.insert(alike, {.material = mesh.material});
            alike->add_face(corners);
        }
    }
}

/// A room's outline at that height, to be seen from below.
scene::Mesh underside_of(const scene::Room& room, double height) {
    scene::Mesh mesh{.material = {"ceiling", whitewash}};
    for (std::array<Vec3, 3> triangle : scene::triangles_of(room.outline)) {
        std::ranges::reverse(triangle);
        for (Vec3& corner : triangle) corner.y() = height;
        mesh.add_face(triangle);
    }
    return mesh;
}

double ceiling_of(const scene::Room& room) {
    return room.elevation + scene::wall_height - clearance;
}

bool is_upstairs(const scene::Room& room) {
    return room.elevation > 1;
}

/// A room has none if stairs, a gallery or something tall would go through it.
std::vector<bool> rooms_with_ceilings(const scene::Set& set, const scene::Interiors& interiors) {
    std::vector<bool> has_one;
    for (const scene::Room& room : set.rooms) has_one.push_back(room.walls);
    const auto rise_from = [&](const Vec3& place, double top) {
        const std::optional<std::size_t> room = interiors.room_at(place);
        if (room && top > ceiling_of(set.rooms[*room]) + 0.1) has_one[*room] = false;
    };
    for (const scene::StagedProp& prop : set.props) {
        const bool is_climbed =
            prop.kind->is("rungs") ||
            std::ranges::count(prop.kind->pieces, scene::Kind::Shape::steps, &scene::Kind::Piece::shape) > 0;
        if (!prop.is_in_a_wall && !prop.is_terrain())
            rise_from(prop.start.mark.at,
                      prop.start.mark.at.y() + prop.size.y() + (is_climbed ? scene::standard_height : 0));
    }
    for (const scene::Room& room : set.rooms) {
        // A floor that is as high as the ceiling is the next storey.
        const Vec3 under = scene::raised(scene::bounds_of(room.outline).center(), room.elevation - 0.5);
        const std::optional<std::size_t> below = interiors.room_at(under);
        if (below && room.elevation < ceiling_of(set.rooms[*below]))
            rise_from(under, room.elevation + scene::standard_height);
    }
    return has_one;
}

/// A lintel has none.
bool has_skirting(const scene::Set& set, const scene::Block& wall) {
    return wall.size.y() == scene::wall_height ||
           (wall.size.y() > skirting && std::abs(set.floor_at(wall.base.at) - wall.base.at.y()) < 0.01);
}

/// Its skirting, or all of it if it is walked on.
scene::Meshes foot_of(const scene::Set& set, scene::Block wall) {
    if (wall.walkable) return painted_wall(set, wall, 0, wall.size.y());
    if (!has_skirting(set, wall)) return {};
    wall.size += Vec3(6, 0, -2) * clearance;
    scene::Meshes meshes = painted_wall(set, wall, -clearance, skirting);
    for (scene::Mesh& mesh : meshes) mesh.material.color = blend(mesh.material.color, scene::plaster, 0.6);
    return meshes;
}

MeshesByRoom undersides_of_floors(const scene::Set& set, const scene::Interiors& interiors) {
    MeshesByRoom rooms;
    for (const scene::Room& room : set.rooms) {
        if (!is_upstairs(room)) continue;
        const double height = room.elevation - floor_thickness;
        rooms[interiors.room_at(scene::raised(scene::bounds_of(room.outline).center(), height - 0.5))]
            .push_back(underside_of(room, height));
    }
    return rooms;
}

}  // namespace

MeshesByRoom solid_building(const scene::Set& set, const scene::Interiors& interiors,
                            const std::vector<bool>& struck) {
    MeshesByRoom rooms = undersides_of_floors(set, interiors);
    for (std::size_t i = 0; i < set.walls.size(); ++i) {
        if (i < struck.size() && struck[i]) continue;
        scene::Block wall = set.walls[i];
        share_out(foot_of(set, wall), interiors, rooms);
        if (wall.walkable) continue;
        // An opening is made a little larger than its door's frame, or the two would flicker through each
        // other.
        const bool is_whole = wall.size.y() == scene::wall_height;
        wall.size.z() += (is_whole ? -2 : 2) * clearance;
        share_out(painted_wall(set, wall, clearance, wall.size.y(), bare_wall), interiors, rooms);
    }
    const std::vector<bool> has_a_ceiling = rooms_with_ceilings(set, interiors);
    for (std::size_t i = 0; i < set.rooms.size(); ++i) {
        if (has_a_ceiling[i]) rooms[i].push_back(underside_of(set.rooms[i], ceiling_of(set.rooms[i])));
    }
    return rooms;
}

MeshesByRoom open_building(const scene::Set& set, const scene::Interiors& interiors) {
    MeshesByRoom rooms = undersides_of_floors(set, interiors);
    for (const scene::Block& wall : set.walls) {
        share_out(foot_of(set, wall), interiors, rooms);
        if (wall.walkable) continue;
        scene::Meshes above = painted_wall(set, wall, has_skirting(set, wall) ? skirting : 0, wall.size.y());
        for (scene::Mesh& mesh : above) mesh.material.opacity = wall_opacity;
        share_out(above, interiors, rooms);
    }
    return rooms;
}

scene::Meshes shell_of(const scene::Set& set) {
    scene::Meshes meshes;
    for (const scene::Block& wall : set.walls)
        std::ranges::move(painted_wall(set, wall, -0.05, wall.size.y()), std::back_inserter(meshes));
    for (const scene::Room& room : set.rooms) {
        if (room.walls) meshes.emplace_back(underside_of(room, ceiling_of(room))).material.two_sided = true;
        if (is_upstairs(room))
            meshes.emplace_back(underside_of(room, room.elevation - floor_thickness / 2)).material.two_sided =
                true;
    }
    return meshes;
}

std::vector<std::optional<Vec3>> outlooks_of(const scene::Set& set, const scene::Interiors& interiors) {
    // The square metres of window, by room and by the degrees that it faces.
    std::map<std::pair<std::size_t, long>, double> areas;
    for (const scene::StagedProp& prop : set.props) {
        if (!prop.is_in_a_wall || !prop.kind->is("window")) continue;
        for (const double side : {-1.0, 1.0}) {
            const scene::Mark& mark = prop.start.mark;
            const auto room = interiors.room_at(mark.to_world({0, prop.size.y() / 2, -side * beside_a_wall}));
            if (!room || interiors.room_at(mark.to_world({0, prop.size.y() / 2, side * beside_a_wall})))
                continue;
            const double yaw = scene::yaw_of(side * scene::ahead(mark.facing));
            areas[{*room, (std::lround(scene::degrees(yaw)) + 360) % 360}] += prop.size.x() * prop.size.y();
        }
    }
    std::vector<std::optional<Vec3>> outlooks(set.rooms.size());
    std::vector<double> largest(set.rooms.size());
    for (const auto& [wall, area] : areas) {
        const auto [room, degrees] = wall;
        if (area <= largest[room]) continue;
        largest[room] = area;
        outlooks[room] = scene::ahead(scene::radians(double(degrees)));
    }
    return outlooks;
}

}  // namespace cueline::view
