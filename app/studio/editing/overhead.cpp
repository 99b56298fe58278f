#include "app/studio/editing/overhead.h"

#include "grammar/signs/sign_book.h"
#include "scene/polygon.h"

namespace cueline::studio {
namespace {

using scene::Part;

/// From steeper than this, a sign that stayed under the pen would have to be drawn out of shape.
constexpr double steepest_true_view = scene::radians(30);

constexpr double half_width_of_the_air = 0.55;  // metres, at the standard height
constexpr double least_air = 56;                // pixels over the head, however far away it is

Vec3 crown_of(const ShownFigure& figure) {
    return figure.place_of(Part::head) + grammar::eyes_to_crown * figure.scale * Vec3::UnitY();
}

/// In a steep view the plane is foreshortened, so what is drawn on the screen is stood up in it instead.
Vec3 in_the_air_over(const view::Camera& camera, const Vec3& crown, const Vec2& pixel) {
    const view::Ray ray = camera.ray(pixel);
    if (const auto hit = ray.hit(crown, scene::ahead(camera.yaw));
        hit && std::abs(camera.pitch) <= steepest_true_view)
        return *hit;
    const Vec2 offset = (pixel - camera.project(crown)) * camera.metres_per_pixel(crown);
    return crown + offset.x() * camera.right() - offset.y() / std::cos(steepest_true_view) * Vec3::UnitY();
}

/// A short, straight flick across a path.
bool is_a_flick_over_a_path(const Sight& sight, std::span<const PenSample> samples) {
    std::vector<Vec3> on_screen;
    for (const PenSample& sample : samples) on_screen.emplace_back(sample.pixel.x(), sample.pixel.y(), 0);
    const scene::Curve flick(on_screen);
    if (flick.length() > longest_flick || flick.length() > 1.2 * (flick.back() - flick.front()).norm())
        return false;
    return std::ranges::any_of(sight.performance.tree.motions, [&](const grammar::Motion& path) {
        if (!path.travels || path.flies) return false;
        const scene::Curve seen = path.curve.mapped([&](const Vec3& point, double) {
            const Vec2 pixel = sight.camera.project(point);
            return Vec3(pixel.x(), pixel.y(), 0);
        });
        return std::ranges::any_of(flick.samples(2),
                                   [&](const Vec3& pixel) { return seen.nearest(pixel, 2).distance < 2; });
    });
}

bool starts_in_a_crowd(const Sight& sight, const Vec2& pixel) {
    const std::optional<Vec3> floor = pick_floor(sight, pixel);
    return floor && std::ranges::any_of(sight.scene.crowds, [&](const scene::Crowd& crowd) {
               return scene::encloses(crowd.outline, *floor);
           });
}

}  // namespace

std::optional<OverheadPick> pick_overhead(const Sight& sight, const Vec2& pixel) {
    std::optional<OverheadPick> best;
    double nearest = HUGE_VAL;
    for (const ShownFigure& figure : shown_figures(sight)) {
        const Vec3 crown = crown_of(figure);
        if (sight.camera.depth(crown) <= 0 || figure.mark.at.y() > sight.slice) continue;
        const Vec3 place = in_the_air_over(sight.camera, crown, pixel);
        const double reach = std::max(grammar::reach_of_a_sign * figure.scale,
                                      least_air * sight.camera.metres_per_pixel(crown));
        const double height = (place.y() - crown.y()) / reach;
        const double aside = scene::level(place - crown).norm() / (half_width_of_the_air * reach);
        // Of two heads that are one above the other on the screen, it is the one that is just below.
        const double gap = std::hypot(aside, 2 * (height - 0.3));
        if (height < 0 || height > 1 || aside > 1 || gap >= nearest - 1e-6) continue;
        nearest = gap;
        best = {figure, place};
    }
    if (!best || pick_part(sight, pixel) || pick_camera(sight, pixel)) return std::nullopt;
    const std::optional<ShownFigure> body = pick_body(sight, pixel);
    return body && body->mark.at != best->figure.mark.at ? std::nullopt : best;
}

scene::Stroke sign_over(const ShownFigure& figure, std::vector<Vec3> points) {
    return {.points = std::move(points), .on = {{figure.anchor, Part::feet}}, .when = figure.when};
}

std::optional<scene::Stroke> lift_sign(const Sight& sight, std::span<const PenSample> samples,
                                       bool is_claimed) {
    const std::optional<OverheadPick> start = pick_overhead(sight, samples.front().pixel);
    if (!start || is_a_flick_over_a_path(sight, samples)) return std::nullopt;
    const ShownFigure& figure = start->figure;
    std::vector<Vec3> points;
    for (const PenSample& sample : samples)
        points.push_back(in_the_air_over(sight.camera, crown_of(figure), sample.pixel));

    const bool is_contested = is_claimed || starts_in_a_crowd(sight, samples.front().pixel);
    const double lowest = std::ranges::min(points, {}, [](const Vec3& point) { return point.y(); }).y();
    if (lowest <= figure.place_of(is_contested ? Part::head : Part::chest).y()) return std::nullopt;
    if (is_contested && !grammar::signs_of(sight.scene, *sight.performance.stage.actions)
                             ->look_up(grammar::doodle_of(points))
                             .is_a_match())
        return std::nullopt;
    return sign_over(figure, std::move(points));
}

}  // namespace cueline::studio
