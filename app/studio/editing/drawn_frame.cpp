#include "app/studio/editing/drawn_frame.h"

#include "scene/limits.h"

namespace cueline::studio {
namespace {

using scene::ShotSize;

/// By how much of a body that tall the box spans, and how far down it goes.
ShotSize size_of_shot(const Sight& sight, const ScreenBox& box, std::size_t actor) {
    const view::Camera& camera = sight.camera;
    const Vec3 face = face_of(sight.performance, actor, sight.time);
    const double bodies =
        box.sizes().y() * camera.metres_per_pixel(face) / sight.performance.stage.cast[actor].height;
    if (bodies < 0.17) return ShotSize::extreme_close_up;
    if (bodies < 0.42) return ShotSize::close_up;
    const std::array<Vec3, 2> soles = sight.performance.take.soles(scene::ActorId(actor), sight.time);
    const bool has_the_feet = box.contains(camera.project((soles[0] + soles[1]) / 2 + 0.2 * Vec3::UnitY()));
    return bodies > 1.7 ? ShotSize::wide : has_the_feet ? ShotSize::full : ShotSize::medium;
}

/// The largest on the screen of those that lie in the box, if it fills a fair part of it.
std::optional<std::size_t> prop_filling(const Sight& sight, const ScreenBox& box) {
    const ScreenBox loose(box.min() - 0.1 * box.sizes(), box.max() + 0.1 * box.sizes());
    std::optional<std::size_t> best;
    double largest = 0.4 * box.diagonal().norm();
    for (const scene::PropId number : sight.performance.stage.prop_ids()) {
        const scene::StagedProp& prop = sight.performance.stage[number];
        const scene::PropPose pose = sight.performance.take.prop(number, sight.time);
        const Eigen::AlignedBox3d bounds(prop.size.cwiseProduct(Vec3(-0.5, 0, -0.5)),
                                         prop.size.cwiseProduct(Vec3(0.5, 1, 0.5)));
        ScreenBox seen;
        for (int corner = 0; corner < 8; ++corner)
            seen.extend(sight.camera.project(
                prop.to_world(pose, bounds.corner(Eigen::AlignedBox3d::CornerType(corner)))));
        if (!pose.is_seen || !loose.contains(seen) || seen.diagonal().norm() < largest) continue;
        largest = seen.diagonal().norm();
        best = number;
    }
    return best;
}

}  // namespace

ScreenBox box_round(std::span<const PenSample> samples) {
    ScreenBox box;
    for (const PenSample& sample : samples) box.extend(sample.pixel);
    return box;
}

bool is_a_rectangle(std::span<const PenSample> samples) {
    constexpr double least_side = 24;  // pixels
    constexpr double slack = 0.16;     // of a side; an ellipse misses each corner by 0.21
    const ScreenBox box = box_round(samples);
    if (samples.empty() || box.sizes().minCoeff() < least_side) return false;
    std::vector<Vec2> unit;
    for (const PenSample& sample : samples)
        unit.emplace_back((sample.pixel - box.min()).cwiseQuotient(box.sizes()));
    double length = 0;
    for (std::size_t i = 1; i < unit.size(); ++i) length += (unit[i] - unit[i - 1]).norm();
    const auto is_on_an_edge = [](const Vec2& at) {
        return std::min(at.minCoeff(), 1 - at.maxCoeff()) < slack;
    };
    const auto is_reached = [&](const Vec2& corner) {
        return std::ranges::any_of(unit, [&](const Vec2& at) { return (at - corner).norm() < slack; });
    };
    return length > 3.3 && length < 5 && (unit.back() - unit.front()).norm() < 0.4 &&
           std::ranges::all_of(unit, is_on_an_edge) &&
           std::ranges::all_of(std::array{Vec2(0, 0), Vec2(0, 1), Vec2(1, 0), Vec2(1, 1)}, is_reached);
}

std::optional<scene::ShotFrame> frame_in(const Sight& sight, const ScreenBox& box) {
    const view::Camera& camera = sight.camera;
    std::vector<std::pair<double, std::size_t>> inside;
    for (std::size_t actor = 0; actor < sight.scene.actors.size(); ++actor) {
        if (!sight.performance.take.presence(actor).at(sight.time)) continue;
        const Vec2 pixel = camera.project(face_of(sight.performance, actor, sight.time));
        if (box.contains(pixel)) inside.emplace_back(std::abs(pixel.x() - box.center().x()), actor);
    }
    std::ranges::sort(inside);
    inside.resize(std::min(inside.size(), scene::limits::subjects_of_a_frame));
    scene::ShotFrame frame{.size = ShotSize::close_up};
    for (const auto& [offset, actor] : inside) frame.of.push_back(sight.scene.actors[actor].id);
    if (!inside.empty()) {
        frame.size = size_of_shot(sight, box, inside.front().second);
    } else if (const std::optional<std::size_t> prop = prop_filling(sight, box)) {
        frame.of = {sight.scene.props[*prop].id};
    } else {
        return std::nullopt;
    }
    // People draw from a little above, and do not mean a high shot by that.
    const Vec3 back = -camera.ray(box.center()).direction;
    const double degrees_down = scene::degrees(std::asin(back.y()));
    frame.angle = degrees_down > 65    ? scene::ShotAngle::overhead
                  : degrees_down > 33  ? scene::ShotAngle::high
                  : degrees_down < -10 ? scene::ShotAngle::low
                                       : scene::ShotAngle::level;
    frame.bearing = std::round(scene::degrees(
        frame.angle == scene::ShotAngle::overhead ? scene::wrapped(camera.yaw) : scene::yaw_of(back)));
    return frame;
}

ShotSetup shot_in(const Sight& sight, const ScreenBox& box) {
    if (std::optional<scene::ShotFrame> frame = frame_in(sight, box)) return *std::move(frame);
    const view::Camera view = sight.camera.in_perspective();
    scene::Camera camera = camera_at_the_view(sight);
    camera.look_at = rounded(view.at_depth(box.center(), view.distance));
    const double width = std::max(box.sizes().x(), box.sizes().y() * director::usual_aspect);
    const double spread = std::tan(view.field_of_view / 2) * width / view.size.y();
    camera.lens = std::clamp(std::round(camera.sensor / 2 / spread), scene::limits::least_lens,
                             scene::limits::greatest_lens);
    return camera;
}

}  // namespace cueline::studio
