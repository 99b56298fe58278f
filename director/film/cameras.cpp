#include "director/film/cameras.h"

#include <fmt/format.h>

#include "director/film/occluding_walls.h"
#include "director/timing/anchors.h"
#include "motionlib/body/rig.h"
#include "scene/easing.h"
#include "scene/entries.h"
#include "scene/polygon.h"

namespace cueline::director {
namespace {

constexpr double closing_shot = 1;  // seconds that the last shot gets at least

StagedCamera::Subject subject_of(const scene::Scene& scene, const Performance& performance,
                                 const scene::Camera& camera) {
    if (const auto* id = camera.look_at ? std::get_if<std::string>(&*camera.look_at) : nullptr) {
        if (const auto actor = find_entry(scene.actors, *id)) return StagedCamera::OnActor{ActorId(*actor)};
        if (const auto prop = find_entry(scene.props, *id)) return StagedCamera::OnProp{PropId(*prop)};
        const scene::Room& room = *entry_called(scene.rooms, *id);
        return scene::raised(scene::bounds_of(room.outline).center(), room.elevation + 1);
    }
    if (camera.look_at) return std::get<Vec3>(*camera.look_at);
    Vec3 middle = Vec3::UnitY();
    for (const grammar::Figure& figure : performance.tree.figures)
        middle += figure.mark.at / double(performance.tree.figures.size());
    return middle;
}

std::vector<StagedCamera> stage_cameras(const scene::Scene& scene, const Performance& performance) {
    std::vector<StagedCamera> cameras;
    for (const scene::Camera& camera : scene.cameras) {
        cameras.push_back({camera, camera.name.value_or(camera.id), subject_of(scene, performance, camera),
                           scene::Curve({camera.at})});
    }
    for (const grammar::CameraWork& work : performance.tree.camera_work) {
        StagedCamera& camera = cameras[work.camera];
        if (work.subject) {
            camera.subject = StagedCamera::OnActor{ActorId(*work.subject)};
            continue;
        }
        // A hand shakes more than a dolly. Each move goes on from where the last one ends.
        const scene::Curve& ink = performance.tree.readings[work.stroke].ink;
        const scene::Curve steady = ink.smoothed(std::min(0.4, ink.length() / 8));
        std::vector<Vec3> points = camera.move.points();
        for (const Vec3& point : steady.points())
            points.emplace_back(camera.move.back() + point - steady.front());
        camera.move = scene::Curve(points);
        camera.move_delay = scene.strokes[work.stroke].delay;
        camera.move_duration = scene.strokes[work.stroke].duration;
    }
    return cameras;
}

std::vector<Cut> time_shots(const scene::Scene& scene, Performance& performance) {
    std::vector<Cut> cuts;
    for (std::size_t number = 0; number < scene.shots.size(); ++number) {
        const scene::Shot& shot = scene.shots[number];
        if (const std::optional<double> start = time_of(scene, performance, shot.start)) {
            cuts.push_back(
                {number, *find_entry(scene.cameras, shot.camera), std::max(0.0, *start + shot.delay)});
            continue;
        }
        performance.diagnostics.push_back(
            scene::warning(scene::Code::moment_never_comes, {shot.id},
                           fmt::format("shot \"{}\" is left out: {} that it waits for never comes", shot.id,
                                       told(std::get<scene::Anchor>(shot.start)))));
    }
    if (scene.shots.empty() && !scene.cameras.empty()) cuts.emplace_back();
    std::ranges::stable_sort(cuts, {}, &Cut::start);
    if (!cuts.empty() && cuts.back().shot && cuts.back().start >= scene.duration.value_or(0))
        performance.take.last_until(cuts.back().start + closing_shot);
    for (std::size_t i = 0; i < cuts.size(); ++i) {
        cuts[i].end = i + 1 < cuts.size() ? cuts[i + 1].start : performance.take.duration();
        if (i + 1 == cuts.size() || cuts[i].end > cuts[i].start) continue;
        const std::string& id = scene.shots[*cuts[i].shot].id;
        performance.diagnostics.push_back(
            scene::warning(scene::Code::shot_never_seen, {id},
                           fmt::format("shot \"{}\" is never seen: \"{}\" starts at the same time", id,
                                       scene.shots[*cuts[i + 1].shot].id)));
    }
    return cuts;
}

/// As an operator follows someone: smoothly, and with the face on the upper third, unless the picture is so
/// wide that the whole body is in its middle.
Vec3 aim_at_actor(const Performance& performance, std::size_t actor, const Viewpoint& view, double time) {
    constexpr int reach = 5;
    constexpr double gap = 0.11;  // seconds
    Vec3 face = Vec3::Zero();
    for (int i = -reach; i <= reach; ++i)
        face +=
            face_of(performance, actor, time + i * gap) * (reach + 1 - std::abs(i)) / std::pow(reach + 1, 2);
    const double half_height = (face - view.eye).norm() * view.spread / view.aspect.value_or(usual_aspect);
    return face - std::min(0.4 * half_height, 0.4 * performance.stage.cast[actor].height) * Vec3::UnitY();
}

}  // namespace

Vec3 face_of(const Performance& performance, std::size_t actor, double time) {
    ik::Pose pose;
    performance.take.sample_roughly(actor, time, pose);
    const std::vector<ik::Frame> frames = ik::forward_kinematics(performance.take.body(actor).skeleton, pose);
    return (frames[motionlib::joint::head].position + frames[motionlib::joint::head_end].position) / 2;
}

Viewpoint viewpoint(const Performance& performance, std::size_t number, double time) {
    const StagedCamera& camera = performance.film.cameras[number];
    double moved = 0;
    for (const Cut& cut : performance.film.cuts) {
        if (cut.camera != number || cut.start > time + 1e-9) continue;
        const double start = cut.start + camera.move_delay;
        moved = scene::ease(time, start,
                            camera.move_duration ? start + *camera.move_duration : std::max(start, cut.end));
    }
    Viewpoint view{.eye = camera.move.at(moved),
                   .spread = camera.entry.sensor / 2 / camera.entry.lens,
                   .aspect = camera.entry.aspect};
    if (const auto* on = std::get_if<StagedCamera::OnActor>(&camera.subject)) {
        view.target = aim_at_actor(performance, on->actor, view, time);
    } else if (const auto* thing = std::get_if<StagedCamera::OnProp>(&camera.subject)) {
        view.target = performance.stage.set.props[thing->prop].to_world(
            performance.take.prop(thing->prop, time),
            {0, performance.stage.set.props[thing->prop].size.y() / 2, 0}, false);
    } else {
        view.target = std::get<Vec3>(camera.subject);
    }
    if ((view.target - view.eye).norm() < 1e-3) view.target = view.eye + Vec3::UnitZ();
    return view;
}

void shoot(const scene::Scene& scene, Performance& performance) {
    performance.film.cameras = stage_cameras(scene, performance);
    performance.film.cuts = time_shots(scene, performance);
    for (Cut& cut : performance.film.cuts) cut.struck = walls_in_the_way(performance, cut);
}

}  // namespace cueline::director
