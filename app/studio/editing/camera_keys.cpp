#include "app/studio/editing/camera_keys.h"

#include "app/studio/editing/framing.h"
#include "app/studio/editing/lifting.h"
#include "app/studio/editing/reshaping.h"
#include "director/film/framed_camera.h"
#include "scene/entries.h"
#include "scene/limits.h"

namespace cueline::studio {
namespace {

constexpr double same_camera_key = 0.05;  // seconds
constexpr double between_fixed_keys = 0.5;

double seconds_into_its_shot(const director::Film& film, std::size_t camera, double time) {
    double start = 0;
    for (const director::Cut& cut : film.cuts) {
        if (cut.camera == camera && cut.start <= time) start = cut.start;
    }
    return std::round((time - start) * 1e3) / 1e3;
}

auto camera_key_at(std::vector<scene::CameraKey>& keys, double seconds) {
    return std::ranges::find_if(
        keys, [&](const scene::CameraKey& key) { return std::abs(key.time - seconds) < same_camera_key; });
}

}  // namespace

std::size_t fix_camera(scene::Scene& scene, const director::Performance& performance,
                       const director::Cut& cut) {
    const director::StagedCamera& staged = performance.film.cameras[cut.camera];
    const director::filming::SolvedFrame& solved = staged.framed->solved(performance);
    const director::Viewpoint start = solved.at(cut.start);
    scene::Camera camera = staged.entry;
    camera.id = fresh_id(scene, "camera");
    camera.name = staged.name;
    camera.at = rounded(start.eye);
    camera.look_at = rounded(start.target);
    camera.lens = start.lens;
    camera.lag = 0;
    const double length = cut.end - cut.start;
    const int keys =
        solved.move == scene::ShotMove::still
            ? 0
            : int(std::min(std::ceil(length / between_fixed_keys), double(scene::limits::keys_of_a_camera)));
    for (int i = 1; i <= keys; ++i) {
        const double seconds = std::round(length * i / keys * 1e3) / 1e3;
        const director::Viewpoint view = solved.at(cut.start + seconds, staged.entry.lag);
        camera.keys.push_back(
            {seconds, rounded(view.eye), rounded(view.target),
             solved.spreads[0] != solved.spreads[1] ? std::optional(view.lens) : std::nullopt});
    }
    scene::Shot& shot = scene.shots[cut.shot.value()];
    shot.frame.reset();
    shot.camera = camera.id;
    scene.cameras.push_back(std::move(camera));
    return scene.cameras.size() - 1;
}

void reframe(scene::Scene& scene, const Sight& sight, const director::Cut& cut, const view::Camera& view) {
    const director::StagedCamera& staged = sight.performance.film.cameras[cut.camera];
    const std::size_t number = staged.framed ? fix_camera(scene, sight.performance, cut) : cut.camera;
    scene::Camera& camera = scene.cameras[number];
    const Vec3 step = view.eye() - sight.camera.eye();
    const Vec3 turn = view.focus - sight.camera.focus;
    const auto key =
        camera_key_at(camera.keys, seconds_into_its_shot(sight.performance.film, cut.camera, sight.time));
    if (key != camera.keys.end() && !staged.framed) {
        key->at = rounded(key->at.value_or(sight.camera.eye()) + step);
        if (key->look_at) key->look_at = rounded(*key->look_at + turn);
        return;
    }
    move_camera(scene, sight.performance.tree, number, camera.at + step);
    for (scene::CameraKey& each : camera.keys) {
        if (each.at) each.at = rounded(*each.at + step);
        if (each.look_at) each.look_at = rounded(*each.look_at + turn);
    }
    if (const auto* point = std::get_if<Vec3>(&staged.subject))
        aim_camera(scene, number, rounded((staged.framed ? std::get<Vec3>(*camera.look_at) : *point) + turn));
}

void key_camera(scene::Scene& scene, const Sight& sight, std::size_t camera) {
    std::vector<scene::CameraKey>& keys = scene.cameras[camera].keys;
    const double seconds = seconds_into_its_shot(sight.performance.film, camera, sight.time);
    auto key = camera_key_at(keys, seconds);
    if (key == keys.end()) {
        if (keys.size() == scene::limits::keys_of_a_camera) return;
        key = keys.insert(std::ranges::upper_bound(keys, seconds, {}, &scene::CameraKey::time), {seconds});
    }
    const view::Camera view = sight.camera.in_perspective();
    // A drawn move is added to the keys, so it is taken off here.
    const Vec3 drawn = dolly_at(sight.performance, camera, sight.time) - scene.cameras[camera].at;
    key->at = rounded(view.eye() - drawn);
    if (std::holds_alternative<Vec3>(sight.performance.film.cameras[camera].subject))
        key->look_at = rounded(view.focus);
}

}  // namespace cueline::studio
