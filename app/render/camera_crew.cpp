#include "app/render/camera_crew.h"

#include <fmt/format.h>

#include "app/view/staging.h"
#include "director/film/occluding_walls.h"
#include "scene/entries.h"
#include "scene/text.h"

namespace cueline::render {
namespace {

using view::Vec3;

std::size_t camera_called(const scene::Scene& scene, const std::string& id) {
    if (const auto number = find_entry(scene.cameras, id)) return *number;
    std::vector<std::string_view> ids;
    for (const scene::Camera& camera : scene.cameras) ids.push_back(camera.id);
    throw cli::UsageError(
        fmt::format("--camera: the scene has no camera \"{}\"{}", id, scene::suggestion(id, ids)));
}

}  // namespace

CameraCrew::CameraCrew(const cli::Production& production, const cli::Invocation& call,
                       const cli::Frames& frames)
    : performance_(production.performance),
      from_(frames.from),
      slice_(call.slice),
      rendition_(call.rendition),
      follows_shots_(!call.view && !call.actor),
      outline_(view::outline_of_action(performance_, frames.from, frames.to)) {
    if (call.camera) {
        if (!follows_shots_) throw cli::UsageError("--camera cannot go with --view or --actor");
        only_cut_ = {.camera = camera_called(production.scene, *call.camera),
                     .end = performance_.take.duration()};
        only_cut_->struck = walls_in_the_way(performance_, *only_cut_);
    }
    const bool is_indoors = !production.scene.rooms.empty() || performance_.stage.set.terrain;
    own_camera_.yaw = call.view ? scene::radians((*call.view)[0]) : view::telling_yaw(outline_);
    own_camera_.pitch = scene::radians(call.view ? (*call.view)[1] : is_indoors ? 30 : 15);
    if (call.actor) {
        followed_ = production.actor_called(*call.actor);
        outline_.clear();
        for (int i = 0; i <= 100; ++i) {
            const double time = std::lerp(frames.from, frames.to, i / 100.0);
            const Vec3 offset = travel(time);
            for (const Vec3& place : view::joint_places(performance_.take, *followed_, time))
                outline_.emplace_back(place - offset);
        }
    } else if (call.ink) {
        const std::vector<Vec3> ink = view::outline_of_ink(production.scene, performance_.tree);
        outline_.insert(outline_.end(), ink.begin(), ink.end());
    }
}

const director::Cut* CameraCrew::cut_at(double time) const {
    return only_cut_ ? &*only_cut_ : follows_shots_ ? performance_.film.cut_at(time) : nullptr;
}

double CameraCrew::aspect() const {
    const std::vector<director::Cut>& cuts = performance_.film.cuts;
    const director::Cut* first = cut_at(cuts.empty() ? from_ : std::max(from_, cuts.front().start));
    return first != nullptr
               ? performance_.film.cameras[first->camera].entry.aspect.value_or(director::usual_aspect)
               : director::usual_aspect;
}

view::Exposure CameraCrew::at(double time, const std::array<int, 2>& size) const {
    view::Exposure exposure{
        .camera = own_camera_, .time = time, .width = size[0], .height = size[1], .rendition = rendition_};
    if (const director::Cut* cut = cut_at(time)) {
        const director::Viewpoint view = viewpoint(performance_, cut->camera, time);
        const scene::Vec2 gate = view::gate_in({size[0], size[1]}, view.aspect);
        // A bar of a pixel or two is only the rounding of the size.
        if (size[0] - gate.x() > 3) exposure.width = int(std::lround(gate.x()));
        if (size[1] - gate.y() > 3) exposure.height = int(std::lround(gate.y()));
        exposure.camera = view::camera_at(view, {exposure.width, exposure.height});
        exposure.struck = &cut->struck;
        exposure.slice = slice_.value_or(view::slice_under(performance_, view.eye, time));
        return exposure;
    }
    exposure.camera.size = {size[0], size[1]};
    exposure.camera.frame(outline_, 0.85);
    exposure.slice = slice_ ? *slice_ : view::slice_over_actors(performance_, time);
    if (followed_) exposure.camera.focus += travel(time);
    return exposure;
}

view::Image CameraCrew::capture(view::StageView& stage, double time, const std::array<int, 2>& size) const {
    view::Image picture = stage.capture(at(time, size));
    if (picture.width == size[0] && picture.height == size[1]) return picture;
    view::Image barred = view::Image::filled(size[0], size[1], 0);
    barred.paste(picture, (size[0] - picture.width) / 2, (size[1] - picture.height) / 2);
    return barred;
}

/// The middle of the actor on the floor plan, without the sway of each step.
Vec3 CameraCrew::travel(double time) const {
    Vec3 sum = Vec3::Zero();
    for (int i = -3; i <= 3; ++i) {
        const std::vector<Vec3> places = view::joint_places(performance_.take, *followed_, time + 0.05 * i);
        for (const Vec3& place : places) sum += scene::level(place) / double(7 * places.size());
    }
    return sum;
}

}  // namespace cueline::render
