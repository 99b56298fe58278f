#include "app/studio/editing/crowd_edits.h"

#include "app/studio/editing/carrying.h"
#include "app/studio/editing/edits.h"
#include "scene/limits.h"
#include "scene/polygon.h"

namespace cueline::studio {
namespace {

constexpr double floor_for_each = 2.5;  // square metres
constexpr double least_crowd_area = 0.25;
constexpr double most_at_first = 40;  // extras

Vec2 on_the_plan(const Vec3& point) {
    return (Vec2(point.x(), point.z()) * 100).array().round() / 100;
}

/// A hand that closes a loop often goes past its start, so the end is cut back until nothing crosses.
std::vector<Vec2> loop_of(const scene::Curve& drag) {
    constexpr double corners = 24;
    constexpr std::size_t fewest_corners = 16;
    std::vector<Vec2> outline;
    for (const Vec3& point : drag.samples(drag.length() / corners)) outline.push_back(on_the_plan(point));
    while (outline.size() > fewest_corners && scene::triangles_of(outline).empty()) outline.pop_back();
    return outline;
}

}  // namespace

std::vector<Vec2> crowd_outline_from(const std::vector<Vec3>& drag) {
    const scene::Curve curve(drag);
    const Vec2 a = on_the_plan(curve.front());
    const Vec2 b = on_the_plan(curve.back());
    const bool is_a_loop = (a - b).norm() < curve.length() / 2;
    std::vector<Vec2> outline =
        is_a_loop ? loop_of(curve) : std::vector<Vec2>{a, {b.x(), a.y()}, b, {a.x(), b.y()}};
    if (scene::triangles_of(outline).empty() || scene::area_of(outline) < least_crowd_area ||
        scene::bounds_of(outline).sizes().maxCoeff() > scene::limits::crowd_width)
        outline.clear();
    return outline;
}

std::uint64_t usual_count_for(const std::vector<Vec2>& outline) {
    return std::uint64_t(
        std::clamp(std::round(scene::area_of(outline) / floor_for_each), 1.0, most_at_first));
}

std::uint64_t extras_left_for(const scene::Scene& scene, std::string_view id) {
    std::uint64_t left = scene::limits::extras;
    for (const scene::Crowd& crowd : scene.crowds) left -= crowd.id == id ? 0 : std::min(crowd.count, left);
    return left;
}

std::string add_crowd(scene::Scene& scene, std::vector<Vec2> outline, double elevation) {
    scene::Crowd crowd{.id = fresh_id(scene, "crowd"), .outline = std::move(outline), .elevation = elevation};
    crowd.count = std::min(usual_count_for(crowd.outline), extras_left_for(scene, crowd.id));
    return scene.crowds.emplace_back(std::move(crowd)).id;
}

void move_crowd(scene::Scene& scene, const grammar::ParseTree& tree, std::size_t number, const Vec3& shift) {
    remember_attachments(scene, tree);
    scene::Crowd& crowd = scene.crowds[number];
    for (Vec2& corner : crowd.outline) corner = on_the_plan(scene::raised(corner) + shift);
    for (std::size_t stroke = 0; stroke < tree.readings.size(); ++stroke) {
        const std::optional<scene::Attachment>& on = tree.readings[stroke].on;
        if (on && on->anchor.of == crowd.id)
            carry(scene, tree, stroke, {{}, {scene::level(shift)}}, Marks::go_along);
    }
}

std::optional<CrowdPick> pick_extra(const Sight& sight, const Vec2& pixel) {
    constexpr double half_an_extra = 0.22;  // metres across
    const scene::Stage& stage = sight.performance.stage;
    const view::Ray ray = sight.camera.ray(pixel);
    std::optional<CrowdPick> best;
    double nearest = HUGE_VAL;
    for (const auto extra : scene::ids_between<scene::ActorId>(stage.actor_count(), stage.cast.size())) {
        if (stage[extra].prop) continue;
        Vec3 feet = sight.performance.take.hips(extra, sight.time);
        feet.y() -= stage[extra].place_of(scene::Part::hips, scene::standing).y();
        const scene::Block body{{feet}, {2 * half_an_extra, stage[extra].height, 2 * half_an_extra}};
        const std::optional<double> metres = body.entry(ray.origin, ray.direction);
        if (!metres || *metres >= nearest || feet.y() > sight.slice) continue;
        nearest = *metres;
        best = {find_entry(sight.scene.crowds, stage[stage.billed_as(extra)].id).value(),
                ray.origin + nearest * ray.direction};
    }
    return best;
}

std::optional<CrowdPick> pick_crowd_floor(const Sight& sight, const Vec2& pixel) {
    for (std::size_t number = sight.scene.crowds.size(); number-- > 0;) {
        const scene::Crowd& crowd = sight.scene.crowds[number];
        const std::optional<Vec3> floor = sight.camera.ray(pixel).hit_floor(crowd.elevation);
        if (floor && crowd.elevation <= sight.slice && scene::encloses(crowd.outline, *floor))
            return CrowdPick{number, *floor};
    }
    return std::nullopt;
}

}  // namespace cueline::studio
