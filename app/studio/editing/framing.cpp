#include "app/studio/editing/framing.h"

#include "app/studio/editing/edits.h"
#include "app/studio/editing/lifting.h"
#include "app/studio/editing/moments.h"
#include "app/studio/editing/timing.h"
#include "scene/limits.h"

namespace cueline::studio {
namespace {

using director::Performance;
using director::usual_aspect;
using scene::Camera;

constexpr double same_cut = 0.05;          // seconds
constexpr double shortest_opening = 0.25;  // less would be only a flash

double lens_for(double spread) {
    return std::clamp(std::round(Camera().sensor / 2 / spread), scene::limits::least_lens,
                      scene::limits::greatest_lens);
}

std::size_t likeliest_subject(const Sight& sight, const std::vector<std::size_t>& present) {
    std::size_t subject = present.front();
    bool speaks = false;
    for (const director::Step& step : sight.performance.steps) {
        if (step.start > sight.time + same_cut || step.end <= sight.time || (speaks && step.text.empty()))
            continue;
        if (sight.performance.stage[step.actor].is_extra()) continue;
        subject = step.actor;
        speaks = !step.text.empty();
    }
    return subject;
}

/// A moment that is near attracts it, unless there is a cut at that time already.
double time_for_a_cut(const Performance& performance, double time) {
    if (time < shortest_opening) return 0;
    const director::Cut* under_way = performance.film.cut_at(time + same_cut);
    if (under_way != nullptr && under_way->start > time - same_cut) return time;
    const std::optional<NamedMoment> moment = moment_near(performance, time, reach_of_a_moment);
    return moment ? moment->time : time;
}

/// Adds the camera, if it is a new one. The picture keeps the shape that it has.
void set_up(scene::Scene& scene, scene::Shot& shot, ShotSetup setup, std::optional<double> aspect) {
    shot.camera.clear();
    shot.frame.reset();
    if (auto* frame = std::get_if<scene::ShotFrame>(&setup)) {
        frame->aspect = aspect;
        shot.frame = std::move(*frame);
    } else if (auto* camera = std::get_if<Camera>(&setup)) {
        shot.camera = camera->id = fresh_id(scene, "camera");
        camera->name = "Camera " + camera->id.substr(6);
        camera->aspect = aspect;
        scene.cameras.push_back(std::move(*camera));
    } else {
        shot.camera = std::get<std::string>(setup);
    }
}

}  // namespace

Camera camera_at_the_view(const Sight& sight) {
    const view::Camera view = sight.camera.in_perspective();
    return {.at = rounded(view.eye()),
            .look_at = rounded(view.focus),
            .lens = lens_for(std::tan(view.field_of_view / 2) *
                             std::min(view.size.x() / view.size.y(), 1.15 * usual_aspect)),
            .roll = std::round(scene::degrees(view.roll) * 10) / 10};
}

std::optional<scene::ShotFrame> frame_up(const Sight& sight, Framing framing,
                                         std::optional<std::size_t> chosen) {
    using enum scene::ShotSize;
    const Performance& performance = sight.performance;
    std::vector<std::size_t> present;
    for (std::size_t actor = 0; actor < sight.scene.actors.size(); ++actor) {
        if (performance.take.presence(actor).at(sight.time)) present.push_back(actor);
    }
    if (present.size() < cast_of(framing)) return std::nullopt;
    scene::ShotFrame frame{
        .size = std::array{wide, full, medium, close_up, medium, medium}.at(scene::index(framing))};
    if (framing == Framing::wide) return frame;

    const std::size_t subject = chosen.value_or(likeliest_subject(sight, present));
    const Vec3 face = face_of(performance, subject, sight.time);
    const std::size_t other = std::ranges::min(present, {}, [&](std::size_t each) {
        return each == subject ? HUGE_VAL : (face_of(performance, each, sight.time) - face).norm();
    });
    frame.of = {sight.scene.actors[subject].id};
    if (framing == Framing::two_shot) frame.of.push_back(sight.scene.actors[other].id);
    if (framing == Framing::over_the_shoulder) frame.over = sight.scene.actors[other].id;
    return frame;
}

void aim_camera(scene::Scene& scene, std::size_t camera, const std::variant<Vec3, std::string>& subject) {
    scene.cameras[camera].look_at = subject;
    std::erase_if(scene.strokes, [&](const scene::Stroke& stroke) {
        return stroke.target && stroke.on && stroke.on->anchor.of == scene.cameras[camera].id;
    });
}

std::string cut_to(scene::Scene& scene, const Performance& performance, ShotSetup setup, double time) {
    remember_attachments(scene, performance.tree);
    time = time_for_a_cut(performance, time);
    const director::Cut* under_way = performance.film.cut_at(time + same_cut);
    const bool starts_here = under_way != nullptr && under_way->start > time - same_cut;
    const std::optional<double> aspect =
        under_way != nullptr ? performance.film.cameras[under_way->camera].entry.aspect : std::nullopt;
    if (starts_here && under_way->shot) {
        scene::Shot& shot = scene.shots[*under_way->shot];
        const std::string old = shot.camera;
        const bool is_new = !std::holds_alternative<std::string>(setup);
        set_up(scene, shot, std::move(setup), aspect);
        // Trying one framing after another leaves no cameras behind, unless work has gone into them.
        if (is_new && std::ranges::count(scene.shots, old, &scene::Shot::camera) == 0 &&
            std::ranges::count(performance.tree.camera_work, under_way->camera,
                               &grammar::CameraWork::camera) == 0)
            std::erase_if(scene.cameras,
                          [&](const Camera& each) { return each.id == old && each.keys.empty(); });
        return shot.id;
    }
    // A camera that was on throughout, with no shot, keeps the time before.
    if (const director::Cut* first = performance.film.cut_at(0);
        first != nullptr && !first->shot && !first->direction && (first != under_way || !starts_here))
        scene.shots.push_back({.id = fresh_id(scene, "shot"), .camera = scene.cameras[first->camera].id});
    const std::string id = fresh_id(scene, "shot");
    set_up(scene, scene.shots.emplace_back(scene::Shot{.id = id}), std::move(setup), aspect);
    put_at(scene, performance, id, time);
    return id;
}

}  // namespace cueline::studio
