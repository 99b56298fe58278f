#include "app/studio/editing/placement.h"

#include "app/studio/editing/crowd_edits.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/lifting.h"
#include "app/studio/editing/reshaping.h"
#include "scene/polygon.h"

namespace cueline::studio {
namespace {

std::vector<Vec2> fitted_into(std::vector<Vec2> outline, const scene::PlanBox& bounds) {
    const scene::PlanBox old = scene::bounds_of(outline);
    for (Vec2& corner : outline) {
        const Vec2 shares = (corner - old.min()).cwiseQuotient(old.sizes());
        corner = scene::on_plan(rounded(scene::raised(bounds.min() + shares.cwiseProduct(bounds.sizes()))));
    }
    return outline;
}

}  // namespace

std::optional<scene::Mark> starting_mark(const scene::Scene& scene, const director::Performance& performance,
                                         std::string_view id) {
    if (const auto actor = find_actor(scene, id)) return performance.stage.cast[*actor].mark;
    if (const auto prop = find_prop(scene, id)) return performance.stage.set.props[*prop].start.mark;
    return std::nullopt;
}

void put_on_mark(scene::Scene& scene, const director::Performance& performance, std::string_view id,
                 const scene::Mark& mark) {
    if (const auto number = find_actor(scene, id)) {
        // On a seat, their own `at` has not been where their strokes start.
        const scene::Mark& seen = performance.stage.cast[*number].mark;
        scene.actors[*number].at = seen.at;
        scene.actors[*number].facing = scene::degrees(seen.facing);
        move_actor(scene, performance.tree, *number, mark);
        seat_actor(scene.actors[*number], performance.stage.set);
    }
    if (const auto number = find_prop(scene, id)) {
        move_prop(scene, performance.tree, *number, mark);
        scene.props[*number].facing = std::round(scene::degrees(scene::wrapped(mark.facing)) * 10) / 10;
    }
}

void fit_area(scene::Scene& scene, const grammar::ParseTree& tree, std::string_view id,
              const scene::PlanBox& bounds) {
    remember_attachments(scene, tree);
    if (scene::Room* room = entry_called(scene.rooms, id)) room->outline = fitted_into(room->outline, bounds);
    if (const auto crowd = find_entry(scene.crowds, id)) {
        const std::vector<Vec2> old = scene.crowds[*crowd].outline;
        move_crowd(scene, tree, *crowd, scene::raised(bounds.center() - scene::bounds_of(old).center()));
        scene.crowds[*crowd].outline = fitted_into(old, bounds);
    }
}

}  // namespace cueline::studio
