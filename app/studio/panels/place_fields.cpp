// The fields that say where things are. Typing one does what dragging there would.
#include "app/studio/editing/framing.h"
#include "app/studio/editing/group_move.h"
#include "app/studio/editing/lifting.h"
#include "app/studio/editing/placement.h"
#include "app/studio/editing/reshaping.h"
#include "app/studio/editing/selecting.h"
#include "app/studio/panels/sheet_writer.h"
#include "app/view/staging.h"
#include "scene/limits.h"
#include "scene/polygon.h"

namespace cueline::studio {
namespace {

using NumberSetter = std::function<void(scene::Scene&, double)>;

void add_number(Sheet& sheet, const QString& label, double value, double least, double greatest,
                const NumberSetter& set, const QString& tip) {
    const auto set_if_given = [set](scene::Scene& scene, std::optional<double> typed) { set(scene, *typed); };
    sheet.fields.push_back({label, Field::Number{value + 0.0, least, greatest, {}, set_if_given}, tip});
}

/// X and Z of a place. `what` is the place, for the tooltips.
void add_plan_place(Sheet& sheet, const Vec3& place, const Field::Setter<Vec3>& move, const QString& what) {
    for (const int axis : {0, 2}) {
        const auto set = [=](scene::Scene& scene, double metres) {
            Vec3 moved = place;
            moved[axis] = metres;
            move(scene, moved);
        };
        add_number(
            sheet, axis == 0 ? tr("X (m)") : tr("Z (m)"), place[axis], -scene::limits::distance,
            scene::limits::distance, set,
            (axis == 0 ? tr("%1. X runs to the right in the plan view") : tr("%1. Z runs down the plan view"))
                .arg(what));
    }
}

void add_height_of_place(Sheet& sheet, const QString& label, const Vec3& place,
                         const Field::Setter<Vec3>& move) {
    add_number(
        sheet, label, place.y(), -scene::limits::prop_size, scene::limits::prop_size,
        [=](scene::Scene& scene, double metres) { move(scene, {place.x(), metres, place.z()}); },
        tr("From the ground, and not from its room's floor"));
}

void add_facing(Sheet& sheet, double facing, const NumberSetter& turn) {
    add_number(
        sheet, tr("Facing (°)"), std::round(scene::degrees(scene::wrapped(facing)) * 10) / 10, -360, 360,
        [turn](scene::Scene& scene, double degrees) { turn(scene, scene::radians(degrees)); },
        tr("In the plan view, 0 faces down and 90 to the right"));
}

}  // namespace

void describe_mark(Sheet& sheet, const scene::Scene& scene, const director::Performance& performance,
                   const std::string& id) {
    const scene::Mark mark = starting_mark(scene, performance, id).value();
    const auto move = [=, &performance](scene::Scene& changed, const Vec3& at) {
        put_on_mark(changed, performance, id, {at, mark.facing});
    };
    add_plan_place(sheet, mark.at, move, tr("Where it starts"));
    add_height_of_place(sheet, tr("Above the ground (m)"), mark.at, move);
    add_facing(sheet, mark.facing, [=, &performance](scene::Scene& changed, double facing) {
        put_on_mark(changed, performance, id, {mark.at, facing});
    });
}

void describe_viewpoint(Sheet& sheet, const director::Performance& performance, std::size_t camera) {
    const Vec3 at = performance.film.cameras[camera].entry.at;
    const auto move = [=, &performance](scene::Scene& changed, const Vec3& place) {
        move_camera(changed, performance.tree, camera, place);
    };
    add_plan_place(sheet, at, move, tr("Where it starts"));
    add_height_of_place(sheet, tr("Height (m)"), at, move);

    const Vec3 sight_line = view::resting_viewpoint(performance, camera).target - at;
    const double facing = scene::yaw_of(sight_line);
    const double tilt = std::atan2(sight_line.y(), scene::level(sight_line).norm());
    const auto aim = [=, reach = std::max(sight_line.norm(), 1.0)](scene::Scene& changed, double yaw,
                                                                   double pitch) {
        const Vec3 way = std::cos(pitch) * scene::ahead(yaw) + std::sin(pitch) * Vec3::UnitY();
        aim_camera(changed, camera, rounded(at + reach * way));
    };
    add_facing(sheet, facing, [=](scene::Scene& changed, double yaw) { aim(changed, yaw, tilt); });
    const double steepest = std::round(scene::degrees(view::steepest_pitch));
    add_number(
        sheet, tr("Tilt (°)"), std::round(scene::degrees(tilt) * 10) / 10, -steepest, steepest,
        [=](scene::Scene& changed, double degrees) { aim(changed, facing, scene::radians(degrees)); },
        tr("Above level. A camera that is turned or tilted looks at a fixed point"));
}

void describe_area(Sheet& sheet, const director::Performance& performance, const std::string& id,
                   const std::vector<Vec2>& outline) {
    constexpr double least_side = 0.5;  // metres
    const scene::PlanBox bounds = scene::bounds_of(outline);
    const auto fit = [=, &performance](scene::Scene& changed, const Vec2& corner, const Vec2& size) {
        fit_area(changed, performance.tree, id, {corner, corner + size});
    };
    add_plan_place(
        sheet, scene::raised(bounds.min()),
        [=](scene::Scene& changed, const Vec3& corner) {
            fit(changed, scene::on_plan(corner), bounds.sizes());
        },
        tr("Its top left corner in the plan"));
    for (const int axis : {0, 1}) {
        const auto resize = [=](scene::Scene& changed, double metres) {
            Vec2 size = bounds.sizes();
            size[axis] = metres;
            fit(changed, bounds.min(), size);
        };
        add_number(sheet, axis == 0 ? tr("Width (m)") : tr("Depth (m)"), bounds.sizes()[axis], least_side,
                   scene::limits::crowd_width, resize, axis == 0 ? tr("Along X") : tr("Along Z"));
    }
}

Sheet sheet_for_several(const scene::Scene& scene, const director::Performance& performance,
                        const std::vector<std::string>& ids) {
    Sheet sheet{tr("%1 selected").arg(ids.size()), {{text_of(census_of(scene, ids)), Field::Note()}}};
    const scene::PlanBox bounds = bounds_of_entries(scene, performance, ids);
    if (bounds.isEmpty()) return sheet;
    const Vec3 middle = scene::raised(bounds.center());
    add_plan_place(
        sheet, middle,
        [=, &performance](scene::Scene& changed, const Vec3& place) {
            move_together(changed, performance, ids, place - middle);
        },
        tr("Their middle"));
    return sheet;
}

}  // namespace cueline::studio
