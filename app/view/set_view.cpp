#include "app/view/set_view.h"

#include <utility>

#include "scene/polygon.h"
#include "scene/set_meshes.h"

namespace cueline::view {
namespace {

constexpr scene::Color darkness{0x08, 0x0c, 0x30};
constexpr scene::Color lit_floor{0xfb, 0xef, 0xcb};
constexpr scene::Color painted_wall{0xe2, 0xdf, 0xd8};
constexpr double skirting = 0.14;  // metres
constexpr double clearance = 0.004;

// What is see-through meets the multisampled depth of the rest only to half a pixel, so the veil over a dark
// room floats well clear of the shadows and grid lines that it dims.
constexpr double veil_height = 0.03;

}  // namespace

void SetView::show(const director::Performance& performance) {
    performance_ = &performance;
    const scene::Set& set = performance.stage.set;
    Shapes fixtures;
    Shapes walls;
    for (const scene::Block& wall : set.walls) {
        const double solid = wall.walkable                         ? wall.size.y()
                             : wall.size.y() == scene::wall_height ? skirting
                                                                   : 0;
        if (solid > 0) fixtures.add_mesh(wall_mesh(wall, 0, solid), {});
        if (!wall.walkable) walls.add_mesh(wall_mesh(wall, solid, wall.size.y()), {});
    }
    std::vector<Piece> old = std::exchange(pieces_, {});
    for (std::size_t i = 0; i < set.props.size(); ++i) {
        const scene::StagedProp& prop = set.props[i];
        const std::shared_ptr<const scene::PropLook> look = look_of(prop);
        for (const bool hinged : {false, true}) {
            const std::shared_ptr<const scene::Meshes> meshes(look, hinged ? &look->hinged : &look->fixed);
            if (!prop.model && performance.take.is_still(i)) {
                for (scene::Mesh mesh : *meshes) {
                    mesh.transform(prop.transform(prop.start, hinged));
                    fixtures.add_mesh(mesh, prop.color);
                }
            } else if (!meshes->empty()) {
                const auto kept = std::ranges::find_if(old, [&](const Piece& each) {
                    return each.layers && each.layers->shows(*meshes, prop.color);
                });
                pieces_.push_back({i, hinged,
                                   kept != old.end() ? std::move(kept->layers)
                                                     : std::make_unique<ModelLayers>(renderer_, textures_,
                                                                                     Layer::Finish::solid,
                                                                                     meshes, prop.color)});
                pieces_.back().layers->each(&Layer::cast_shadow, !set.terrain);
            }
        }
    }
    fixtures_.set(fixtures);
    fixtures_.cast_shadow(!set.terrain);
    walls_.set(walls);
    lit_.reset();
    struck_.reset();
}

void SetView::light_rooms(double time) {
    const scene::Set& set = performance_->stage.set;
    std::vector<std::optional<bool>> lit(set.rooms.size());
    for (std::size_t prop = 0; prop < set.props.size(); ++prop) {
        if (!set.props[prop].kind->is("light")) continue;
        const scene::PropPose pose = performance_->take.prop(prop, time);
        for (std::size_t i = 0; i < lit.size(); ++i) {
            if (set.rooms[i].walls && scene::encloses(set.rooms[i].outline, pose.mark.to_world({0, 0, 0.3})))
                lit[i] = lit[i].value_or(false) || pose.is("on");
        }
    }
    if (std::exchange(lit_, lit) == lit) return;
    Shapes floors;
    Shapes gloom;
    for (std::size_t i = 0; i < lit.size(); ++i) {
        // Under the shadows; an area lies on top of a room.
        scene::Mesh floor = floor_mesh(set.rooms[i], set.rooms[i].walls ? -0.008 : -0.005);
        if (lit[i] == true) floor.material.color = lit_floor;
        floors.add_mesh(floor, {});
        if (lit[i] != false) continue;
        scene::Mesh veil = floor_mesh(set.rooms[i], veil_height);
        veil.material.color = darkness;
        gloom.add_mesh(veil, {});
    }
    floors_.set(floors);
    gloom_.set(gloom);
}

void SetView::build_walls(const std::vector<bool>& struck) {
    if (std::exchange(struck_, struck) == struck) return;
    Shapes shapes;
    for (std::size_t i = 0; i < struck.size(); ++i) {
        scene::Block wall = performance_->stage.set.walls[i];
        if (struck[i] || wall.walkable) continue;
        // An opening is made a little larger than its door's frame, or the two would flicker through each
        // other.
        const bool is_a_lintel = wall.size.y() < scene::wall_height;
        wall.size.z() += (is_a_lintel ? 2 : -2) * clearance;
        scene::Mesh mesh = wall_mesh(wall, is_a_lintel ? clearance : skirting, wall.size.y());
        mesh.material.color = painted_wall;
        shapes.add_mesh(mesh, {});
    }
    solid_walls_.set(shapes);
}

void SetView::pose(double time, double slice, const std::vector<bool>* struck) {
    light_rooms(time);
    if (struck != nullptr) build_walls(*struck);
    solid_walls_.set_visible(struck != nullptr && !struck->empty());
    walls_.set_visible(struck == nullptr && !performance_->stage.set.walls.empty());
    for (Layer* layer : {&floors_, &fixtures_, &walls_, &solid_walls_, &gloom_}) layer->cut_at(slice);
    for (const auto& [prop, hinged, layers] : pieces_) {
        const scene::PropPose pose = performance_->take.prop(prop, time);
        layers->each(&Layer::place, performance_->stage.set.props[prop].transform(pose, hinged));
        layers->each(&Layer::set_visible, pose.is_seen);
        layers->each(&Layer::cut_at, slice);
    }
}

}  // namespace cueline::view
