#include "app/studio/editing/paste_room.h"

#include "planner/objects/kinds.h"
#include "scene/polygon.h"

namespace cueline::studio {
namespace {

using scene::Vec3;

/// The space that something takes up.
struct Lot {
    enum class Sort : std::uint8_t { actor, prop, wall, room, crowd, camera };

    Sort sort = Sort::prop;
    scene::PlanBox plan;
    double bottom = 0;
    double top = 0;
    bool is_perched = false;  ///< an actor who starts on a prop

    bool is_solid() const { return sort <= Sort::wall; }
};

Lot lot_of(Lot::Sort sort, const scene::Block& block) {
    return {sort, block.box(), block.base.at.y(), block.top()};
}

Lot lot_of_actor(const Vec3& at) {
    return lot_of(Lot::Sort::actor, {{at}, {0.9, scene::standard_height, 0.9}});
}

void add_lots_of_areas_and_cameras(const scene::Scene& scene, std::vector<Lot>& lots) {
    for (const scene::Room& room : scene.rooms)
        lots.push_back({Lot::Sort::room, scene::bounds_of(room.outline), room.elevation, room.elevation + 1});
    for (const scene::Crowd& crowd : scene.crowds)
        lots.push_back(
            {Lot::Sort::crowd, scene::bounds_of(crowd.outline), crowd.elevation, crowd.elevation + 1});
    for (const scene::Camera& camera : scene.cameras)
        lots.push_back(lot_of(Lot::Sort::camera, {{camera.at}, Vec3::Constant(0.5)}));
}

std::vector<Lot> lots_taken(const scene::Scene& scene, const scene::Stage& stage) {
    std::vector<Lot> lots;
    add_lots_of_areas_and_cameras(scene, lots);
    for (std::size_t i = 0; i < scene.actors.size(); ++i) lots.push_back(lot_of_actor(stage.cast[i].mark.at));
    for (const scene::StagedProp& prop : stage.set.props) {
        if (!prop.kind->is("level")) lots.push_back(lot_of(Lot::Sort::prop, prop.bounds(prop.start)));
    }
    for (const scene::Block& wall : stage.set.walls) lots.push_back(lot_of(Lot::Sort::wall, wall));
    return lots;
}

/// The copy's files have not been read yet, so a model or a kind that is new to the scene is guessed at.
Vec3 likely_size(const scene::Prop& prop, const scene::Scene& scene, const scene::Stage& stage) {
    if (prop.size) return *prop.size;
    const auto twin = std::ranges::find_if(scene.props, [&](const scene::Prop& each) {
        return each.kind == prop.kind && each.model == prop.model && each.furniture == prop.furniture &&
               !each.size;
    });
    if (twin != scene.props.end()) return stage.set.props[std::size_t(twin - scene.props.begin())].size;
    const auto kind = planner::built_in_kinds().find(prop.kind);
    return kind != planner::built_in_kinds().end() ? kind->second->size : Vec3::Ones();
}

std::vector<Lot> lots_wanted(const scene::Scene& copy, const scene::Scene& scene, const scene::Stage& stage) {
    std::vector<Lot> lots;
    add_lots_of_areas_and_cameras(copy, lots);
    for (const scene::Actor& actor : copy.actors)
        lots.emplace_back(lot_of_actor(actor.at)).is_perched = actor.starts.on.has_value();
    for (const scene::Prop& prop : copy.props)
        lots.push_back(lot_of(Lot::Sort::prop,
                              {{prop.at, scene::radians(prop.facing)}, likely_size(prop, scene, stage)}));
    return lots;
}

/// In its own place, a thing may be as close to others as its author had it, like a chair under a table. So
/// only its middle counts there.
bool is_in_the_way(const Lot& taken, const Lot& wanted, const scene::Vec2& shift) {
    constexpr double touching = 0.06;  // metres
    const double level_with = std::min(taken.top, wanted.top) - std::max(taken.bottom, wanted.bottom);
    if (level_with < 0.004 || (taken.sort != wanted.sort && !(taken.is_solid() && wanted.is_solid())))
        return false;
    if (shift.isZero() && wanted.is_solid()) {
        const bool is_of_its_sort = taken.sort == wanted.sort;
        const bool stands_in_it =
            wanted.sort == Lot::Sort::actor && taken.sort == Lot::Sort::prop && !wanted.is_perched;
        return (is_of_its_sort || stands_in_it) && taken.plan.contains(wanted.plan.center());
    }
    const double shared = taken.plan.intersection(wanted.plan.translated(shift)).sizes().minCoeff();
    return shared > (wanted.sort == Lot::Sort::room ? touching : 1e-6);
}

}  // namespace

Vec3 shift_into_the_clear(const scene::Scene& copy, const scene::Scene& scene, const scene::Stage& stage) {
    const std::vector<Lot> taken = lots_taken(scene, stage);
    const std::vector<Lot> wanted = lots_wanted(copy, scene, stage);
    std::vector<scene::PlanBox> boxes;
    std::ranges::transform(taken, std::back_inserter(boxes), &Lot::plan);
    const scene::PlanIndex index(std::move(boxes));
    const auto is_clear = [&](const scene::Vec2& shift) {
        return std::ranges::none_of(wanted, [&](const Lot& lot) {
            return std::ranges::any_of(index.all_in(lot.plan.translated(shift)),
                                       [&](std::size_t i) { return is_in_the_way(taken[i], lot, shift); });
        });
    };
    // A glass takes small steps, and so stays on its table. Rooms stay on their grid.
    const bool is_small =
        std::ranges::all_of(wanted, [](const Lot& lot) { return lot.plan.sizes().maxCoeff() < 0.3; });
    const double step = is_small ? 0.15 : 0.5;
    constexpr int most_steps = 4000;
    for (int steps = 0; steps < most_steps; ++steps) {
        for (const scene::Vec2& way :
             {scene::Vec2(1, 0), scene::Vec2(0, 1), scene::Vec2(-1, 0), scene::Vec2(0, -1)}) {
            if (is_clear(steps * step * way)) return scene::raised(steps * step * way);
        }
    }
    return step * Vec3::UnitX();
}

}  // namespace cueline::studio
