#include "app/studio/tools/dragging_tool.h"

#include <utility>

#include "app/view/palette.h"

namespace cueline::studio {
namespace {

constexpr double ring_reach = 12;  // pixels

}  // namespace

bool Ring::is_at(const Sight& sight, const Vec2& pixel) const {
    const std::optional<Vec3> floor = sight.camera.ray(pixel).hit_floor(mark.at.y());
    return floor &&
           (sight.camera.project(mark.at + (*floor - mark.at).normalized() * radius) - pixel).norm() <
               ring_reach;
}

Ring ring_round(const scene::StagedProp& prop, const scene::PropPose& pose) {
    return {pose.mark, pose.scale * scene::level(prop.size).norm() / 2 + 0.2, view::palette::pencil};
}

void add_dot(view::Shapes& shapes, const Sight& sight, const Vec3& place, bool is_lit) {
    const Vec3 toward_the_eye = sight.camera.toward_the_eye(place);
    const auto add = [&](double nearer, double pixels, scene::Color color) {
        const Vec3 centre = place + nearer * toward_the_eye;
        // From afar, dots of the full size would hide the body that they are on.
        pixels *= is_lit ? 1 : std::clamp(0.012 / sight.camera.metres_per_pixel(place), 0.65, 1.0);
        shapes.add_ball(centre, pixels * sight.camera.metres_per_pixel(centre), color);
    };
    add(0.3, is_lit ? 7.5 : 5.5, view::palette::pencil);
    add(0.32, is_lit ? 6 : 4, is_lit ? view::palette::highlight : scene::Color{0xff, 0xff, 0xff});
}

void DraggingTool::press(const Sight& sight, const PenSample& pointer) {
    playback_.pause();
    pressed_ = pointer;
    cancel();
    pressed_on_ = document_.state();
    grab(sight, pointer.pixel);
}

void DraggingTool::drag(const Sight& sight, const PenSample& pointer) {
    if (pointer_ || (pointer.pixel - pressed_.pixel).norm() >= click_radius) pointer_ = pointer.pixel;
    if (!drag_ || !pointer_) return;
    const Document::Change change = drag_->change(sight.camera, pointer);
    if (change)
        document_.edit_soon(
            {drag_->label, change, std::exchange(drag_->is_begun, true), [this] { dragged(); }});
}

void DraggingTool::release(const Sight& sight) {
    if (const std::optional<Eigen::AlignedBox2d> marked = box()) take_box_(sight, *marked);
    if (click_ && !pointer_) click_();
    cancel();
}

void DraggingTool::cancel() {
    pointer_.reset();
    drag_.reset();
    take_box_ = nullptr;
    click_ = nullptr;
}

void DraggingTool::start_box(std::function<void(const Sight&, const Eigen::AlignedBox2d&)> take) {
    take_box_ = std::move(take);
}

std::optional<Eigen::AlignedBox2d> DraggingTool::box() const {
    if (!take_box_ || !pointer_) return std::nullopt;
    return Eigen::AlignedBox2d(pressed_.pixel).extend(*pointer_);
}

void DraggingTool::start_slide(const QString& label, const Vec3& held, Slide slide,
                               std::function<Document::Change(const Vec3&)> change) {
    drag_ = {
        label,
        [=, from = pressed_.pixel](const view::Camera& camera, const PenSample& pointer) -> Document::Change {
            const Vec3 facing = dragged_to(camera, held, pointer.pixel) - dragged_to(camera, held, from);
            if (slide == Slide::facing) return change(facing);
            if (slide == Slide::upright || (slide == Slide::level && pointer.air))
                return change(facing.dot(camera.up()) / std::max(camera.up().y(), 0.5) * Vec3::UnitY());
            // Seen edge-on, a level plane would send it off to the horizon.
            if (std::abs(camera.toward_the_eye(held).normalized().y()) < std::sin(scene::radians(6)))
                return change(scene::level(facing));
            const std::optional<Vec3> start = camera.ray(from).hit_floor(held.y());
            const std::optional<Vec3> end = camera.ray(pointer.pixel).hit_floor(held.y());
            return start && end ? change(*end - *start) : nullptr;
        }};
}

void DraggingTool::start_turn(const QString& label, const scene::Mark& mark,
                              std::function<Document::Change(double)> change) {
    drag_ = {
        label,
        [=, from = pressed_.pixel](const view::Camera& camera, const PenSample& pointer) -> Document::Change {
            const std::optional<Vec3> start = camera.ray(from).hit_floor(mark.at.y());
            const std::optional<Vec3> end = camera.ray(pointer.pixel).hit_floor(mark.at.y());
            if (!start || !end) return nullptr;
            return change(mark.facing +
                          scene::wrapped(scene::yaw_of(*end - mark.at) - scene::yaw_of(*start - mark.at)));
        }};
}

}  // namespace cueline::studio
