#include "scene/set_meshes.h"

#include "scene/piece_mesh.h"
#include "scene/polygon.h"

namespace cueline::scene {
namespace {

void append(const Mesh& more, Mesh& mesh) {
    const auto first = std::uint32_t(mesh.positions.size());
    for (const auto& [a, b, c] : more.triangles) mesh.triangles.push_back({first + a, first + b, first + c});
    std::ranges::copy(more.positions, std::back_inserter(mesh.positions));
    std::ranges::copy(more.normals, std::back_inserter(mesh.normals));
}

Color color_of_piece(const Kind::Piece& piece, Color own) {
    return blend(piece.color.value_or(own), piece.shade < 0 ? Color() : Color{0xff, 0xff, 0xff},
                 std::abs(piece.shade));
}

Color at_its_brightest(Color color) {
    const double most = std::max({color.red, color.green, color.blue, std::uint8_t(1)});
    return {channel_of(color.red / most), channel_of(color.green / most), channel_of(color.blue / most)};
}

/// Those with walls that this wall is near and level with.
std::vector<const Room*> rooms_by(const Set& set, const Block& wall) {
    std::vector<const Room*> rooms;
    const double middle = wall.base.at.y() + wall.size.y() / 2;
    const PlanBox box = wall.box();
    for (const Room& room : set.rooms) {
        if (room.walls && middle > room.elevation && middle < room.elevation + wall_height &&
            bounds_of(room.outline).intersects(box))
            rooms.push_back(&room);
    }
    return rooms;
}

/// Along the wall: its ends, and each corner of a room between them, where the colour may change.
std::vector<double> seams_of(const Block& wall, const std::vector<const Room*>& rooms) {
    const double half = wall.size.z() / 2;
    std::vector seams{-half, half};
    for (const Room* room : rooms) {
        for (const Vec2& corner : room->outline) {
            const Vec3 at = wall.base.to_local(raised(corner));
            if (std::abs(at.x()) < wall.size.x() && std::abs(at.z()) < half - 1e-3) seams.push_back(at.z());
        }
    }
    std::ranges::sort(seams);
    seams.erase(std::unique(seams.begin(), seams.end()), seams.end());
    return seams;
}

}  // namespace

std::shared_ptr<const PropLook> look_of(const StagedProp& prop, bool is_lit) {
    if (prop.model) return prop.model;
    PropLook look;
    for (const auto& [piece, box] : prop.boxes()) {
        if (!piece->is_seen) continue;
        Meshes& meshes = piece->part ? look.parts[*piece->part] : look.fixed;
        Material material{prop.kind->name, color_of_piece(*piece, prop.color), 0, piece->opacity};
        if (is_lit && piece->glows) material.glow.color = at_its_brightest(material.color);
        auto mesh = std::ranges::find_if(meshes, [&](const Mesh& each) {
            return each.material.color == material.color && each.material.opacity == material.opacity &&
                   each.material.glow == material.glow;
        });
        if (mesh == meshes.end()) mesh = meshes.insert(mesh, {.material = material});
        append(piece_mesh(*piece, box, prop.size), *mesh);
    }
    return std::make_shared<const PropLook>(std::move(look));
}

bool goes_with(const Block& wall, const StagedProp& prop) {
    constexpr double gap = 0.12;  // metres behind it
    if (!prop.kind->is("hangs") && !prop.kind->is("window")) return false;
    const Mark& mark = prop.start.mark;
    const Vec3 back = mark.to_world({0, prop.size.y() / 2, -prop.size.z() / 2});
    return std::abs(std::cos(mark.facing - wall.base.facing)) < 0.5 &&
           wall.offset_on_plan(back).norm() < gap && back.y() < wall.top() &&
           back.y() > wall.top() - wall_height;
}

Meshes painted_wall(const Set& set, const Block& wall, double from, double to, Color bare) {
    Meshes meshes;
    const auto add_face = [&](const std::array<Vec3, 4>& corners, Color color) {
        auto mesh = std::ranges::find(meshes, color, [](const Mesh& each) { return each.material.color; });
        if (mesh == meshes.end()) mesh = meshes.insert(mesh, {.material = {"plaster", color}});
        mesh->add_face(corners);
    };
    const std::vector<const Room*> rooms = rooms_by(set, wall);
    // An upright face, from its left end to its right as it is seen.
    const auto add_side = [&](const Vec2& left, const Vec2& right) {
        const Vec3 out = raised(right - left).cross(Vec3::UnitY()).normalized();
        const Vec3 before = wall.base.to_world(raised((left + right) / 2) + 0.01 * out);
        const auto room =
            std::ranges::find_if(rooms, [&](const Room* each) { return encloses(each->outline, before); });
        add_face({raised(left, from), raised(right, from), raised(right, to), raised(left, to)},
                 room != rooms.end() ? (*room)->wall_color.value_or(bare) : bare);
    };
    const std::vector<double> seams = seams_of(wall, rooms);
    const double x = wall.size.x() / 2;
    const double z = wall.size.z() / 2;
    for (std::size_t i = 1; i < seams.size(); ++i) {
        add_side({x, seams[i]}, {x, seams[i - 1]});
        add_side({-x, seams[i - 1]}, {-x, seams[i]});
    }
    add_side({-x, z}, {x, z});
    add_side({x, -z}, {-x, -z});
    add_face({Vec3(-x, to, -z), Vec3(-x, to, z), Vec3(x, to, z), Vec3(x, to, -z)}, bare);
    add_face({Vec3(-x, from, -z), Vec3(x, from, -z), Vec3(x, from, z), Vec3(-x, from, z)}, bare);
    for (Mesh& mesh : meshes) mesh.transform(wall.base.transform());
    return meshes;
}

}  // namespace cueline::scene
