#include "scene/set_meshes.h"

#include "scene/polygon.h"

namespace cueline::scene {
namespace {

constexpr Color plain_floor{0xea, 0xe4, 0xd9};
constexpr Color open_area{0xcf, 0xe0, 0xbd};
constexpr Color plaster{0xc4, 0xbd, 0xb1};

}  // namespace

std::shared_ptr<const PropLook> look_of(const StagedProp& prop) {
    if (prop.model) return prop.model;
    PropLook look;
    for (const auto& [piece, box] : prop.boxes()) {
        Meshes& meshes = piece->hinged ? look.hinged : look.fixed;
        const Color color = piece->color.value_or(prop.color);
        auto mesh = std::ranges::find(meshes, color, [](const Mesh& each) { return each.material.color; });
        if (mesh == meshes.end()) mesh = meshes.insert(mesh, {.material = {prop.kind->name, color}});
        switch (piece->shape) {
            case Kind::Shape::cylinder: mesh->add_cylinder(box); break;
            case Kind::Shape::ball: mesh->add_ball(box); break;
            case Kind::Shape::box:
            case Kind::Shape::steps: mesh->add_box(box);
        }
    }
    return std::make_shared<const PropLook>(std::move(look));
}

Mesh floor_mesh(const Room& room, double above) {
    const bool built = room.walls || room.elevation > 0;
    Mesh mesh{.material = {built ? "floor" : "area", built ? plain_floor : open_area}};
    for (std::array<Vec3, 3> triangle : triangles_of(room.outline)) {
        for (Vec3& corner : triangle) corner.y() = room.elevation + above;
        mesh.add_face(triangle);
    }
    return mesh;
}

Mesh wall_mesh(const Block& wall, double from, double to) {
    const Vec3 half = wall.size / 2;
    Mesh mesh{.material = {"plaster", plaster}};
    mesh.add_box({Vec3(-half.x(), from, -half.z()), Vec3(half.x(), to, half.z())});
    mesh.transform(wall.base.transform());
    return mesh;
}

}  // namespace cueline::scene
