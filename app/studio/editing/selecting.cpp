#include "app/studio/editing/selecting.h"

#include <set>

#include <fmt/format.h>

#include "app/studio/editing/crowd_edits.h"
#include "app/studio/editing/placement.h"
#include "app/view/ink_shapes.h"
#include "app/view/staging.h"
#include "scene/entries.h"
#include "scene/polygon.h"
#include "scene/text.h"

namespace cueline::studio {
namespace {

std::optional<Vec3> pick_foot_of_wall(const Sight& sight, const scene::Room& room, const Vec2& pixel) {
    constexpr double reach = 10;  // pixels
    const std::optional<Vec3> floor = sight.camera.ray(pixel).hit_floor(room.elevation);
    if (!floor) return std::nullopt;
    const scene::Curve border = view::border_of(room.outline, room.elevation);
    const Vec3 foot = border.at(border.nearest(*floor).share);
    return (sight.camera.project(foot) - pixel).norm() < reach ? floor : std::nullopt;
}

}  // namespace

std::vector<std::string> every_entry(const scene::Scene& scene) {
    std::vector<std::string> ids;
    scene::each_list(scene, [&]<class Entry>(const std::vector<Entry>& entries) {
        if (std::is_same_v<Entry, scene::Sign> || std::is_same_v<Entry, scene::Panel>) return;
        for (const Entry& entry : entries) ids.push_back(entry.id);
    });
    return ids;
}

std::vector<std::string> entries_in_box(const Sight& sight, const Eigen::AlignedBox2d& box) {
    const scene::Scene& scene = sight.scene;
    const director::Performance& performance = sight.performance;
    const auto holds = [&](const Vec3& place) {
        return place.y() <= sight.slice && box.contains(sight.camera.project(place));
    };
    std::vector<std::string> ids;
    const auto take_areas = [&](const auto& areas) {
        for (const auto& area : areas) {
            if (std::ranges::all_of(view::border_of(area.outline, area.elevation).points(), holds))
                ids.push_back(area.id);
        }
    };
    take_areas(scene.rooms);
    take_areas(scene.crowds);
    for (const scene::StagedProp& prop : performance.stage.set.props) {
        const auto holds_share = [&](const Vec3& shares) {
            return holds(prop.start.mark.to_world(shares.cwiseProduct(prop.size)));
        };
        const std::array<Vec3, 4> corners{{{-0.5, 0, -0.5}, {0.5, 0, -0.5}, {0.5, 0, 0.5}, {-0.5, 0, 0.5}}};
        if (prop.kind->is("level") ? std::ranges::all_of(corners, holds_share) : holds_share({0, 0.5, 0}))
            ids.push_back(prop.id);
    }
    for (const scene::Camera& camera : scene.cameras) {
        if (!sight.camera.is_too_near(camera.at) && box.contains(sight.camera.project(camera.at)))
            ids.push_back(camera.id);
    }
    for (std::size_t i = 0; i < scene.strokes.size(); ++i) {
        if (view::is_shown(scene, performance.tree, i) &&
            std::ranges::all_of(view::shown_curve(scene, performance.tree, i).points(), holds))
            ids.push_back(scene.strokes[i].id);
    }
    for (const auto actor : scene::ids_between<scene::ActorId>(0, scene.actors.size())) {
        const scene::CastMember& member = performance.stage[actor];
        if (holds(member.mark.to_world(member.place_of(scene::Part::hips, member.posture))) ||
            (performance.take.presence(actor).at(sight.time) &&
             holds(performance.take.hips(actor, sight.time))))
            ids.push_back(member.id);
    }
    return ids;
}

EntryPick pick_entry(const Sight& sight, const Vec2& pixel, const std::vector<std::string>& selected,
                     bool bodies_first) {
    const scene::Scene& scene = sight.scene;
    if (const auto camera = pick_camera(sight, pixel))
        return {scene.cameras[*camera].id, scene.cameras[*camera].at};
    const std::optional<ShownFigure> body = pick_body(sight, pixel);
    // From above, an actor covers little more than the start of their path, and would never be reached.
    const bool body_wins = body && (bodies_first || sight.camera.is_orthographic);
    if (const auto stroke = pick_stroke(sight, pixel); stroke && !body_wins)
        return {scene.strokes[stroke->stroke].id, stroke->place};
    if (body)
        return {sight.performance.stage.cast[body->actor].id,
                dragged_to(sight.camera, body->place_of(scene::Part::hips), pixel)};
    const std::optional<PropPick> prop = pick_prop(sight, pixel);
    if (const std::optional<CrowdPick> extra = pick_extra(sight, pixel);
        extra && (!prop || sight.camera.depth(extra->place) < sight.camera.depth(prop->place)))
        return {scene.crowds[extra->crowd].id, extra->place};
    if (prop) return {scene.props[prop->prop].id, prop->place};
    if (const auto area = pick_crowd_floor(sight, pixel)) return {scene.crowds[area->crowd].id, area->place};
    for (const scene::Room& room : scene.rooms) {
        if (std::ranges::count(selected, room.id) == 0) continue;
        if (const std::optional<Vec3> foot = pick_foot_of_wall(sight, room, pixel)) return {room.id, foot};
    }
    const std::optional<Vec3> floor = pick_floor(sight, pixel);
    const auto room = std::find_if(scene.rooms.rbegin(), scene.rooms.rend(), [&](const scene::Room& each) {
        return floor && scene::encloses(each.outline, *floor);
    });
    if (room != scene.rooms.rend()) return {room->id};
    const std::optional<std::size_t> level = pick_level(sight, pixel);
    return {level ? scene.props[*level].id : ""};
}

scene::PlanBox bounds_of_entries(const scene::Scene& scene, const director::Performance& performance,
                                 const std::vector<std::string>& ids) {
    scene::PlanBox bounds;
    for (const std::string& id : ids) {
        if (const auto mark = starting_mark(scene, performance, id)) bounds.extend(scene::on_plan(mark->at));
        if (const auto* camera = entry_called(scene.cameras, id)) bounds.extend(scene::on_plan(camera->at));
        if (const auto* room = entry_called(scene.rooms, id)) bounds.extend(scene::bounds_of(room->outline));
        if (const auto* crowd = entry_called(scene.crowds, id))
            bounds.extend(scene::bounds_of(crowd->outline));
    }
    return bounds;
}

std::string census_of(const scene::Scene& scene, const std::vector<std::string>& ids) {
    const std::set<std::string_view> chosen(ids.begin(), ids.end());
    std::vector<std::string> counts;
    const auto count = [&](const auto& entries, std::string_view noun) {
        const auto found =
            std::ranges::count_if(entries, [&](const auto& entry) { return chosen.contains(entry.id); });
        if (found > 0) counts.push_back(fmt::format("{} {}{}", found, noun, found == 1 ? "" : "s"));
    };
    count(scene.actors, "actor");
    count(scene.crowds, "crowd");
    count(scene.rooms, "room");
    count(scene.props, "prop");
    count(scene.cameras, "camera");
    count(scene.strokes, "stroke");
    count(scene.directions, "direction");
    count(scene.shots, "shot");
    count(scene.keys, "key");
    return scene::listed(counts);
}

}  // namespace cueline::studio
