#include "app/view/staging.h"

#include <algorithm>

#include "scene/entries.h"
#include "scene/polygon.h"

namespace cueline::view {

bool has_a_ghost(const director::Performance& performance, std::size_t figure) {
    const grammar::ParseTree& tree = performance.tree;
    if (performance.stage.cast[tree.figures[figure].actor].prop) return false;
    // A crowd sets out from its area, and not from one figure.
    if (performance.stage.cast[tree.figures[figure].actor].is_extra() && !tree.figures[figure].anchor)
        return false;
    const bool comes_later =
        figure < performance.stage.actor_count() && performance.take.presence(figure).enters > 0;
    return !tree.figures[figure].passing &&
           (!comes_later || std::ranges::count(tree.motions, figure, &grammar::Motion::figure) > 0);
}

bool is_shown(const scene::Scene& scene, const grammar::ParseTree& tree, std::size_t stroke) {
    const auto cue = std::ranges::lower_bound(tree.cues, stroke, {}, &grammar::Cue::stroke);
    return !scene.strokes[stroke].points.empty() ||
           (cue != tree.cues.end() && cue->stroke == stroke && cue->is_on_ink(0) && cue->is_on_ink(1));
}

bool is_in_sight(const scene::Scene& scene, const grammar::ParseTree& tree, std::size_t stroke,
                 const Camera& camera) {
    constexpr double margin = 2;  // metres, for its shadow and its label
    const auto sees = [&](const scene::Curve& ink) {
        return camera.sees(ink.front(), ink.length() + margin);
    };
    return is_shown(scene, tree, stroke) &&
           (scene.strokes[stroke].pen == scene::Pen::cue ? sees(shown_curve(scene, tree, stroke))
                                                         : sees(tree.readings[stroke].ink));
}

scene::Curve shown_curve(const scene::Scene& scene, const grammar::ParseTree& tree, std::size_t stroke) {
    const scene::Curve& ink = tree.readings[stroke].ink;
    if (scene.strokes[stroke].pen != scene::Pen::cue) return ink;
    const auto cue = std::ranges::lower_bound(tree.cues, stroke, {}, &grammar::Cue::stroke);
    if (cue == tree.cues.end() || cue->stroke != stroke || !cue->is_on_ink(0) || !cue->is_on_ink(1))
        return ink;

    const Vec3 first = tree.readings[cue->joins[0].stroke].ink.at(cue->joins[0].share);
    const Vec3 second = tree.readings[cue->joins[1].stroke].ink.at(cue->joins[1].share);
    if (ink.length() > 0.05) {
        return ink.mapped([&](const Vec3& point, double share) -> Vec3 {
            return point + (1 - share) * (first - ink.front()) + share * (second - ink.back());
        });
    }
    std::vector<Vec3> arch;
    const double height = 0.15 + 0.15 * (second - first).norm();
    for (int i = 0; i <= 24; ++i) {
        const double u = i / 24.0;
        arch.emplace_back(first + u * (second - first) + 4 * u * (1 - u) * height * Vec3::UnitY());
    }
    return scene::Curve(arch);
}

std::vector<Vec3> joint_places(const director::Take& take, std::size_t actor, double time) {
    ik::Pose pose;
    take.sample(actor, time, pose);
    std::vector<Vec3> places;
    for (const ik::Frame& frame : ik::forward_kinematics(take.body(actor).skeleton, pose))
        places.push_back(frame.position);
    return places;
}

std::vector<Vec3> outline_of_action(const director::Performance& performance, double from, double to) {
    const std::size_t actors = performance.take.actor_count();
    const int gaps = int(std::clamp((to - from) * 8, 1.0, 2 + 2000.0 / double(actors + 1)));
    std::vector<Vec3> points;
    for (std::size_t actor = 0; actor < actors; ++actor) {
        for (int i = 0; i <= gaps; ++i) {
            const std::vector<Vec3> places =
                joint_places(performance.take, actor, std::lerp(from, to, double(i) / gaps));
            points.insert(points.end(), places.begin(), places.end());
        }
    }
    const auto is_a_backdrop = [](const scene::StagedProp& prop) { return prop.kind->is("backdrop"); };
    const bool has_a_foreground =
        actors > 0 || !std::ranges::all_of(performance.stage.set.props, is_a_backdrop);
    for (const scene::Room& room : performance.stage.set.rooms) {
        // A road or a lawn runs on far beyond what is done on it.
        if (has_a_foreground && !room.walls && room.ground != scene::Ground::plain && room.elevation == 0)
            continue;
        for (const Vec2& corner : room.outline) points.push_back(scene::raised(corner, room.elevation));
    }
    for (const scene::StagedProp& prop : performance.stage.set.props) {
        if (has_a_foreground && is_a_backdrop(prop)) continue;
        if (!prop.kind->is("level")) points.push_back(prop.start.mark.to_world({0, prop.size.y(), 0}));
        for (int corner = 0; corner < 8 && actors == 0; ++corner) {
            const Vec3 shares(corner % 2 - 0.5, corner < 4 ? 0 : 1, corner % 4 < 2 ? -0.5 : 0.5);
            points.push_back(prop.start.mark.to_world(shares.cwiseProduct(prop.size)));
        }
    }
    for (const grammar::Figure& figure : performance.tree.figures) {
        if (performance.stage.cast[figure.actor].prop) points.push_back(figure.mark.at);
    }
    if (const auto& terrain = performance.stage.set.terrain; terrain && actors == 0)
        points.insert(points.end(), {terrain->bounds().min(), terrain->bounds().max()});
    return points;
}

std::vector<Vec3> outline_of_ink(const scene::Scene& scene, const grammar::ParseTree& tree) {
    std::vector<Vec3> points;
    for (std::size_t stroke = 0; stroke < tree.readings.size(); ++stroke) {
        const scene::Curve curve = shown_curve(scene, tree, stroke);
        for (int i = 0; i <= 16 && !scene.strokes[stroke].points.empty(); ++i)
            points.push_back(curve.at(i / 16.0));
    }
    for (const scene::Crowd& crowd : scene.crowds) {
        for (const Vec2& corner : crowd.outline) points.push_back(scene::raised(corner, crowd.elevation));
    }
    for (const scene::Camera& camera : scene.cameras) points.push_back(camera.at);
    return points;
}

std::vector<Vec3> outline_of_entry(const scene::Scene& scene, const director::Performance& performance,
                                   const std::string& id, double time) {
    std::vector<Vec3> points;
    const auto add_surroundings = [&](const Vec3& place) {
        points.insert(points.end(),
                      {place, scene::level(place) - Vec3(1, 0, 1), Vec3(place.x() + 1, 1.8, place.z() + 1)});
    };
    const scene::Shot* shot = entry_called(scene.shots, id);
    const scene::Key* key = entry_called(scene.keys, id);
    if (const auto stroke = find_entry(scene.strokes, id);
        stroke && is_shown(scene, performance.tree, *stroke)) {
        points = shown_curve(scene, performance.tree, *stroke).points();
        for (const Vec3& end : {points.front(), points.back()}) add_surroundings(end);
    } else if (const auto actor = find_entry(scene.actors, key != nullptr ? key->of : id)) {
        points = joint_places(performance.take, *actor, time);
    } else if (const scene::Crowd* crowd = entry_called(scene.crowds, id)) {
        for (const Vec2& corner : crowd->outline) add_surroundings(scene::raised(corner, crowd->elevation));
    } else if (const scene::Room* room = entry_called(scene.rooms, id)) {
        for (const Vec2& corner : room->outline) points.push_back(scene::raised(corner, room->elevation));
    } else if (const auto prop = find_entry(scene.props, key != nullptr ? key->of : id)) {
        add_surroundings(performance.take.prop(*prop, time).mark.at);
    } else if (const director::Cut* cut = performance.film.cut_of(find_entry(scene.shots, id))) {
        const director::Viewpoint view = viewpoint(performance, cut->camera, cut->start);
        for (const Vec3& end : {view.eye, view.target}) add_surroundings(end);
    } else if (const auto camera = find_entry(scene.cameras, shot != nullptr ? shot->camera : id)) {
        const director::Viewpoint view = resting_viewpoint(performance, *camera);
        for (const Vec3& end : {view.eye, view.target}) add_surroundings(end);
    }
    return points;
}

double slice_over_actors(const director::Performance& performance, double time) {
    constexpr double headroom = 0.3;  // metres
    const scene::Stage& stage = performance.stage;
    const auto is_covered = [&](const grammar::Figure& figure) {
        return stage.set.floor_at(figure.mark.at + 100 * Vec3::UnitY()) >
               figure.mark.at.y() + stage.cast[figure.actor].height;
    };
    if (std::ranges::none_of(performance.tree.figures, is_covered)) return HUGE_VAL;
    double slice = -HUGE_VAL;
    ik::Pose pose;
    for (std::size_t actor = 0; actor < stage.cast.size(); ++actor) {
        performance.take.sample_roughly(actor, time, pose);
        slice = std::max(slice, stage.set.floor_at(pose.root - 0.45 * Vec3::UnitY()) +
                                    stage.cast[actor].height + headroom);
    }
    return slice;
}

double slice_under(const director::Performance& performance, const Vec3& eye, double time) {
    const double slice = slice_over_actors(performance, time);
    return eye.y() > slice ? slice : HUGE_VAL;
}

std::vector<Vec3> trail_of(const director::Performance& performance, std::size_t actor, double from,
                           double to) {
    const int gaps = int(std::clamp((to - from) * 8, 1.0, 5000.0));
    std::vector<Vec3> places;
    ik::Pose pose;
    for (int i = 0; i <= gaps; ++i) {
        performance.take.sample_roughly(actor, std::lerp(from, to, double(i) / gaps), pose);
        const Vec3 place(pose.root.x(), performance.stage.set.floor_at(pose.root - 0.45 * Vec3::UnitY()),
                         pose.root.z());
        if (places.empty() || (place - places.back()).norm() > 0.12) places.push_back(place);
    }
    return scene::Curve(places).smoothed(0.25).points();
}

Vec2 gate_in(const Vec2& size, std::optional<double> aspect) {
    return aspect ? size.cwiseMin(Vec2(size.y() * *aspect, size.x() / *aspect)) : size;
}

Camera camera_at(const director::Viewpoint& view, const Vec2& size) {
    const Vec3 back = view.eye - view.target;
    return {.focus = view.target,
            .yaw = scene::yaw_of(back),
            .pitch = std::asin(back.normalized().y()),
            .distance = back.norm(),
            .size = size,
            .field_of_view = 2 * std::atan(view.spread * size.y() / gate_in(size, view.aspect).x()),
            .roll = view.roll};
}

director::Viewpoint resting_viewpoint(const director::Performance& performance, std::size_t camera) {
    const auto first = std::ranges::find(performance.film.cuts, camera, &director::Cut::camera);
    return viewpoint(performance, camera, first == performance.film.cuts.end() ? 0 : first->start);
}

double telling_yaw(std::span<const Vec3> points) {
    constexpr double off_square = scene::radians(16);
    Vec3 mean = Vec3::Zero();
    for (const Vec3& point : points) mean += point / double(points.size());
    Vec2 doubled = Vec2::Zero();  // the spread, as a vector at twice the angle of its long axis from X
    for (const Vec3& point : points) {
        const Vec3 d = point - mean;
        doubled += Vec2(d.x() * d.x() - d.z() * d.z(), 2 * d.x() * d.z()) / double(points.size());
    }
    return doubled.norm() < 0.15 ? 2 * off_square : off_square - std::atan2(doubled.y(), doubled.x()) / 2;
}

}  // namespace cueline::view
