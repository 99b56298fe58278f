#include "app/view/set_view.h"

#include <utility>

#include "app/view/paint/frustum.h"
#include "app/view/palette.h"
#include "app/view/staging.h"
#include "scene/polygon.h"
#include "scene/set_meshes.h"

namespace cueline::view {
namespace {

constexpr double lot_size =
    12;  // metres; what stands on one is drawn together, and left out if it is out of sight

/// Whether the two look alike, but for where the props that move go.
bool has_the_same_set(const director::Performance& a, const director::Performance& b) {
    const auto look = [](const director::Performance& performance, scene::PropId id) {
        const scene::StagedProp& prop = performance.stage[id];
        return std::tuple(std::tie(prop.kind, prop.model, prop.size, prop.color, prop.start.mark.at,
                                   prop.start.mark.facing, prop.start.state),
                          performance.take.is_still(id));
    };
    const auto floors = [](const scene::Set& set) {
        return std::tie(set.rooms, set.ground, set.ground_color);
    };
    return floors(a.stage.set) == floors(b.stage.set) &&
           a.stage.set.props.size() == b.stage.set.props.size() &&
           std::ranges::all_of(a.stage.prop_ids(),
                               [&](scene::PropId id) { return look(a, id) == look(b, id); });
}

Eigen::AlignedBox3d space_in(const scene::Room& room) {
    const scene::PlanBox plan = scene::bounds_of(room.outline);
    return {scene::raised(plan.min(), room.elevation),
            scene::raised(plan.max(), room.elevation + scene::wall_height)};
}

/// Whether it is taken out of the shot with its wall.
bool is_struck(const scene::Set& set, const std::vector<bool>* struck, const scene::StagedProp& prop) {
    for (std::size_t i = 0; struck != nullptr && i < struck->size(); ++i) {
        if ((*struck)[i] && goes_with(set.walls[i], prop)) return true;
    }
    return false;
}

}  // namespace

void SetView::show(const director::Performance& performance, scene::TimeOfDay hour) {
    const bool is_as_it_was =
        performance_ != nullptr && hour == hour_ && has_the_same_set(*performance_, performance);
    performance_ = &performance;
    hour_ = hour;
    interiors_ = scene::Interiors(performance.stage.set.rooms);
    make_ghosts();
    if (is_as_it_was) return;
    ++version_;
    outlooks_ = outlooks_of(performance.stage.set, interiors_);
    built_for_.reset();
    fixtures_.clear();
    fixtures_.push_back({model_of(shell_of(performance.stage.set)), Item::Sort::shell});
    make_floors();
    make_props();
}

Model SetView::model_of(scene::Meshes meshes) const {
    return {std::make_shared<const scene::Meshes>(std::move(meshes)), {}, textures_};
}

void SetView::make_floors() {
    const scene::Set& set = performance_->stage.set;
    scene::Meshes floors = floor_meshes(set, -0.005);
    for (std::size_t i = 0; i < floors.size(); ++i) {
        const scene::Room& room = set.rooms[i];
        const auto within =
            room.walls
                ? std::optional(i)
                : interiors_.room_at(scene::raised(scene::bounds_of(room.outline).center(), room.elevation));
        fixtures_.push_back({model_of({std::move(floors[i])}), Item::Sort::floor, within,
                             room.ground == scene::Ground::plain});
    }

    // Paper would look like snow in the dark.
    constexpr std::array<scene::Color, 3> plain_colors{
        {palette::paper, {0xdc, 0xd8, 0xd0}, {0xb4, 0xb0, 0xa8}}};
    scene::Mesh plain{.material = {.color = plain_colors[index(hour_)]}};
    if (std::optional<scene::Mesh> ground = ground_mesh(set)) {
        plain.material = ground->material;
        fixtures_.push_back({model_of({*std::move(ground)}), Item::Sort::floor});
    }
    plain.add_face(std::array{Vec3(-1, 0, -1), Vec3(-1, 0, 1), Vec3(1, 0, 1), Vec3(1, 0, -1)});
    plain_.emplace(model_of({plain}));
}

void SetView::make_props() {
    std::vector<Piece> old = std::exchange(pieces_, {});
    std::map<std::tuple<std::optional<std::size_t>, long, long>, scene::Meshes> lots;
    for (const scene::PropId id : performance_->stage.prop_ids()) {
        const scene::StagedProp& prop = performance_->stage[id];
        const bool is_still = performance_->take.is_still(id);
        const std::shared_ptr<const scene::PropLook> look =
            look_of(prop, !is_still || shines(*performance_, hour_, id, 0));
        const auto add = [&](std::optional<scene::MovingId> part, const scene::Meshes& meshes) {
            if (is_still && !prop.model && !prop.is_in_a_wall && !prop.kind->is("hangs")) {
                const Vec3& at = prop.start.mark.at;
                scene::Meshes& lot = lots[{interiors_.room_of(*prop.kind, prop.start.mark),
                                           std::lround(at.x() / lot_size), std::lround(at.z() / lot_size)}];
                for (const scene::Mesh& mesh : meshes)
                    lot.emplace_back(mesh).transform(prop.transform(prop.start, part));
            } else if (!meshes.empty()) {
                const auto kept = std::ranges::find_if(old, [&](const Piece& each) {
                    return each.model && each.model->shows(meshes, prop.color);
                });
                pieces_.push_back(
                    {id, part,
                     kept != old.end()
                         ? std::move(kept->model)
                         : std::make_unique<Model>(std::shared_ptr<const scene::Meshes>(look, &meshes),
                                                   prop.color, textures_)});
            }
        };
        add(std::nullopt, look->fixed);
        for (const auto& [part, meshes] : look->parts) add(part, meshes);
    }
    for (auto& [lot, meshes] : lots)
        fixtures_.push_back({model_of(std::move(meshes)), Item::Sort::thing, std::get<0>(lot)});
}

void SetView::make_ghosts() {
    ghosts_.clear();
    for (const grammar::Figure& figure : performance_->tree.figures) {
        const std::optional<scene::PropId> id = performance_->stage.cast[figure.actor].prop;
        if (!id) continue;
        const scene::StagedProp& prop = performance_->stage[*id];
        const std::shared_ptr<const scene::PropLook> look = look_of(prop);
        scene::Meshes meshes = look->fixed;
        for (const auto& [part, moving] : look->parts) std::ranges::copy(moving, std::back_inserter(meshes));
        for (scene::Mesh& mesh : meshes) mesh.transform(figure.mark.transform());
        ghosts_.push_back({*id, figure.mark.at, std::make_unique<Layer>(renderer_, Layer::Finish::ghost)});
        ghosts_.back().layer->set(ghost_of(meshes, prop.color));
    }
}

void SetView::show_ghosts(bool shown, double time) {
    // A ghost makes way for its prop.
    for (const auto& [prop, place, layer] : ghosts_)
        layer->set_visible(shown && (performance_->take.prop(prop, time).mark.at - place).norm() > 0.3);
}

void SetView::make_building(const std::vector<bool>* struck) {
    const auto wanted = struck != nullptr ? std::optional(*struck) : std::nullopt;
    if (built_for_.has_value() && *built_for_ == wanted) return;
    built_for_.emplace(wanted);
    const scene::Set& set = performance_->stage.set;
    building_.clear();
    for (auto& [room, meshes] :
         wanted ? solid_building(set, interiors_, *wanted) : open_building(set, interiors_))
        building_.push_back({model_of(std::move(meshes)), Item::Sort::building, room});
}

void SetView::add_pieces(const Exposure& exposure, std::vector<Item>& items) const {
    for (const auto& [number, part, model] : pieces_) {
        const scene::StagedProp& prop = performance_->stage.set.props[number];
        const scene::PropPose pose = performance_->take.prop(number, exposure.time);
        if (!pose.is_seen || is_struck(performance_->stage.set, exposure.struck, prop)) continue;
        // A wall that is cut away takes its pictures with it.
        if (exposure.struck == nullptr && prop.kind->is("hangs") && prop.kind->state.empty() &&
            prop.kind->lights.empty() && pose.mark.to_local(Depths(exposure.camera).origin).z() < 0 &&
            interiors_.room_at(pose.mark.to_world({0, 0, 0.2})))
            continue;
        Item& item = items.emplace_back(*model, Item::Sort::thing, prop.transform(pose, part));
        item.moves = !performance_->take.is_still(number);
        item.glows =
            (prop.model && prop.kind->lights.empty()) || shines(*performance_, hour_, number, exposure.time);
        if (prop.is_in_a_wall) {
            // It is lit as the side of the wall that it is seen from is.
            const double side = std::copysign(0.15, pose.mark.to_local(Depths(exposure.camera).origin).z());
            item.room = interiors_.room_at(pose.mark.to_world({0, prop.size.y() / 2, side}));
            item.is_in_a_wall = true;
        } else if (!prop.is_terrain()) {
            item.room = interiors_.room_at(pose.mark.to_world({0, std::min(prop.size.y() / 2, 1.0), 0.05}));
        }
    }
}

Tableau SetView::tableau(const Exposure& exposure, std::vector<Item> cast, bool has_work_light) {
    const scene::Set& set = performance_->stage.set;
    Tableau tableau{.lamps = lamps_at(*performance_, hour_, exposure.time),
                    .hour = hour_,
                    .slice = exposure.slice,
                    .shadow_slice = exposure.slice,
                    .stills = version_};
    // The roof of a level would leave all under it flat.
    if (set.terrain)
        tableau.shadow_slice = std::min(exposure.slice, slice_over_actors(*performance_, exposure.time));

    const auto to_work_by = [&](const Lighting& lighting) {
        return has_work_light ? with_work_light(lighting) : lighting;
    };
    const std::vector<director::RoomLight> lights =
        room_lights_at(*performance_, interiors_, hour_, exposure.time);
    for (std::size_t i = 0; i < lights.size(); ++i)
        tableau.rooms.push_back(
            {space_in(set.rooms[i]), to_work_by(light_indoors(hour_, lights[i], outlooks_[i]))});
    const Lighting outdoors = to_work_by(light_outdoors(hour_));
    const auto light_in = [&](std::optional<std::size_t> room) {
        return room ? tableau.rooms[*room].lighting : outdoors;
    };

    make_building(exposure.struck);
    const bool has_grid = exposure.struck == nullptr;
    for (const std::vector<Fixture>* list : {&fixtures_, &building_}) {
        for (const Fixture& fixture : *list) {
            Item& item = tableau.items.emplace_back(fixture.model, fixture.sort);
            item.room = fixture.room;
            item.has_grid = has_grid && fixture.is_plain;
        }
    }
    // The ground stays under a level, which may have a cellar.
    const double depth = (set.terrain ? std::min(set.terrain->bounds().min().y(), 0.0) : 0) - 0.02;
    const Eigen::Affine3d spread =
        Eigen::Translation3d(scene::level(exposure.camera.focus) + depth * Vec3::UnitY()) *
        Eigen::Scaling(2 * Depths(exposure.camera).far);
    tableau.items.emplace_back(plain_.value(), Item::Sort::ground, spread).has_grid = has_grid;
    add_pieces(exposure, tableau.items);
    for (Item& item : tableau.items) item.lighting = light_in(item.room);

    // The light on one who goes through a door changes by degrees.
    constexpr int probes = 16;
    for (Item& person : cast) {
        if (person.bounds.isEmpty()) continue;
        person.room = interiors_.room_at(person.bounds.center());
        person.lighting = light_in(person.room);
        for (int i = 0; i < probes && !set.rooms.empty(); ++i) {
            const Vec3 probe = person.bounds.center() + 0.08 * std::sqrt(i + 1) * scene::ahead(2.4 * i);
            person.lighting = blend(person.lighting, light_in(interiors_.room_at(probe)), 1.0 / (i + 2));
        }
        tableau.items.push_back(person);
    }
    return tableau;
}

}  // namespace cueline::view
