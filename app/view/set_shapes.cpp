#include "app/view/set_shapes.h"

#include "scene/polygon.h"

namespace cueline::view {
namespace {

constexpr scene::Color plain_floor{0xea, 0xe4, 0xd9};
constexpr scene::Color darkness{0x08, 0x0c, 0x30};
constexpr scene::Color lit_floor{0xfb, 0xef, 0xcb};
constexpr scene::Color open_area{0xcf, 0xe0, 0xbd};
constexpr scene::Color plaster{0xc4, 0xbd, 0xb1};
constexpr double skirting = 0.14;  // metres

void add_block(Shapes& shapes, const scene::Block& block, double from, double to) {
    const Vec3 half = block.size / 2;
    shapes.add_box(
        {Vec3(-half.x(), from, -half.z()), Vec3(half.x(), to, half.z())},
        [&](const Vec3& local) { return block.base.to_world(local); }, plaster);
}

bool stands_on_the_floor(const scene::Block& wall) {
    return wall.size.y() == scene::wall_height;
}

/// Whether any of the room's light switches is on. None if it has none.
std::optional<bool> is_lit(const scene::Room& room, const scene::Set& set,
                           const std::vector<scene::PropPose>& poses) {
    std::optional<bool> lit;
    for (std::size_t i = 0; i < poses.size() && room.walls; ++i) {
        if (!set.props[i].kind->is("light") ||
            !scene::encloses(room.outline, poses[i].mark.to_world({0, 0, 0.3})))
            continue;
        lit = lit.value_or(false) || poses[i].is("on");
    }
    return lit;
}

void add_floor(Shapes& shapes, const scene::Room& room, double above, scene::Color color) {
    for (std::array<Vec3, 3> triangle : scene::triangles_of(room.outline)) {
        for (Vec3& corner : triangle) corner.y() = room.elevation + above;
        shapes.add_face(triangle, color);
    }
}

}  // namespace

Shapes floor_shapes(const scene::Set& set, const std::vector<scene::PropPose>& poses) {
    Shapes shapes;
    for (const scene::Room& room : set.rooms) {
        // Under the shadows; an area lies on top of a room.
        const scene::Color bare = room.walls || room.elevation > 0 ? plain_floor : open_area;
        add_floor(shapes, room, room.walls ? -0.008 : -0.005,
                  is_lit(room, set, poses) == true ? lit_floor : bare);
    }
    return shapes;
}

Shapes gloom_shapes(const scene::Set& set, const std::vector<scene::PropPose>& poses) {
    // What is see-through meets the multisampled depth of the rest only to half a pixel, so the veil
    // floats well clear of the shadows and grid lines that it dims.
    constexpr double veil_height = 0.03;
    Shapes shapes;
    for (const scene::Room& room : set.rooms) {
        if (is_lit(room, set, poses) == false) add_floor(shapes, room, veil_height, darkness);
    }
    return shapes;
}

Shapes prop_shapes(const scene::Set& set, const std::vector<scene::PropPose>& poses) {
    using Shape = scene::Kind::Shape;
    Shapes shapes;
    for (const scene::Block& wall : set.walls) {
        if (wall.walkable || stands_on_the_floor(wall))
            add_block(shapes, wall, 0, wall.walkable ? wall.size.y() : skirting);
    }
    for (std::size_t i = 0; i < poses.size(); ++i) {
        const scene::StagedProp& prop = set.props[i];
        for (const auto& [piece, box] : prop.boxes()) {
            const auto place = [&, hinged = piece->hinged](const Vec3& local) {
                return prop.to_world(poses[i], local, hinged);
            };
            if (piece->shape == Shape::cylinder || piece->shape == Shape::ball) {
                shapes.add_round(box, piece->shape == Shape::ball, place, piece->color.value_or(prop.color));
            } else {
                shapes.add_box(box, place, piece->color.value_or(prop.color));
            }
        }
    }
    return shapes;
}

Shapes wall_shapes(const scene::Set& set) {
    Shapes shapes;
    for (const scene::Block& wall : set.walls) {
        if (!wall.walkable) add_block(shapes, wall, stands_on_the_floor(wall) ? skirting : 0, wall.size.y());
    }
    return shapes;
}

}  // namespace cueline::view
