#include "app/view/ink_shapes.h"

#include <algorithm>

#include "app/view/palette.h"
#include "app/view/staging.h"
#include "director/load/crowds.h"
#include "scene/polygon.h"

namespace cueline::view {
namespace {

void add_arrow_at_end(Shapes& shapes, const scene::Curve& curve, double radius, scene::Color color) {
    if (curve.length() < 14 * radius) return;
    const Vec3 direction = curve.direction(1, 6 * radius);
    shapes.add_arrowhead(curve.back() + 3 * radius * direction, direction, 3 * radius, color);
}

/// A box with a hood, which is as wide as the lens sees.
void add_camera(Shapes& shapes, const director::Viewpoint& view, double radius, scene::Color color) {
    constexpr double hood = 0.4;  // metres
    const ik::Frame lens{view.eye, view.rotation()};
    const Vec3 half = hood *
                      Vec3(view.spread, view.spread / view.aspect.value_or(director::usual_aspect), -1) /
                      std::hypot(1, view.spread);
    std::vector<Vec3> rim;
    for (const auto& [x, y] : {std::pair(-1, -1), {1, -1}, {1, 1}, {-1, 1}, {-1, -1}})
        rim.push_back(lens * half.cwiseProduct(Vec3(x, y, 1)));
    for (std::size_t i = 0; i < 4; ++i) {
        shapes.add_tube(scene::Curve({view.eye, rim[i]}), 0.5 * radius, color);
        shapes.add_tube(scene::Curve({rim[i], rim[i + 1]}), 0.5 * radius, color);
    }
    scene::Mesh body{.material = {.color = color}};
    body.add_box({Vec3(-0.06, -0.07, -0.02), Vec3(0.06, 0.08, 0.2)});
    body.transform(Eigen::Translation3d(lens.position) * lens.rotation);
    shapes.add_mesh(body, {});
    const scene::Color faint = blend(color, palette::paper, 0.6);
    shapes.add_line(view.eye, scene::level(view.eye), faint, faint);
}

}  // namespace

scene::Color color_of_stroke(const director::Performance& performance, std::size_t stroke) {
    const grammar::Reading& reading = performance.tree.readings[stroke];
    if (reading.label.empty()) return palette::unread;
    if (reading.actor) return blend(performance.stage.cast[*reading.actor].color, palette::pencil, 0.12);
    if (reading.on) return palette::camera;
    const std::vector<grammar::Cue>& cues = performance.tree.cues;
    const auto cue = std::ranges::lower_bound(cues, stroke, {}, &grammar::Cue::stroke) - cues.begin();
    return performance.cues[std::size_t(cue)].dropped ? palette::conflict : palette::cue;
}

double ink_radius(const Camera& camera) {
    // In steps, so that zooming seldom rebuilds the ink.
    constexpr double step = 1.3;
    const double pixels = std::max(1.3, camera.size.y() / 340);
    return std::pow(step,
                    std::round(std::log(pixels * camera.metres_per_pixel(camera.focus)) / std::log(step)));
}

void add_ink(Shapes& shapes, const scene::Set& set, const scene::Curve& curve, double radius,
             scene::Color color) {
    shapes.add_tube(curve, radius, color);
    add_arrow_at_end(shapes, curve, radius, color);

    constexpr double off_the_floor = 0.06;  // metres
    const scene::Color faint = blend(color, palette::paper, 0.6);
    const scene::Color shadow = blend(palette::shadow, palette::pencil, 0.18);
    const std::vector<Vec3> points = curve.samples(std::max(3 * radius, curve.length() / 600));
    const auto below = [&](const Vec3& point) {
        return Vec3(point.x(), set.floor_at(point) + 0.004, point.z());
    };
    // A gesture is near its figure, which shows its place better than lines through the body would.
    const bool leaves_the_floor = curve.front().y() - below(curve.front()).y() < 0.2;
    for (std::size_t i = 1; i < points.size(); ++i) {
        if (points[i].y() - below(points[i]).y() < off_the_floor) continue;
        shapes.add_line(below(points[i - 1]), below(points[i]), shadow, shadow);
        if (leaves_the_floor ? i % 5 == 0 : i + 1 == points.size())
            shapes.add_line(points[i], below(points[i]), faint, faint);
    }
}

scene::Curve border_of(const std::vector<Vec2>& outline, double elevation) {
    std::vector<Vec3> corners;
    for (const Vec2& corner : outline) corners.push_back(scene::raised(corner, elevation));
    corners.push_back(corners.front());
    return scene::Curve(corners);
}

Shapes camera_shapes(const scene::Scene& scene, const director::Performance& performance, const Camera& view,
                     const std::string& selected) {
    Shapes shapes;
    const auto radius_at = [&](const Vec3& place) {
        return ink_radius(view) *
               std::min(1.0, view.metres_per_pixel(place) / view.metres_per_pixel(view.focus));
    };
    for (std::size_t camera = 0; camera < scene.cameras.size(); ++camera) {
        const scene::Camera& entry = scene.cameras[camera];
        if (view.is_too_near(entry.at)) continue;
        add_camera(shapes, resting_viewpoint(performance, camera), radius_at(entry.at),
                   entry.id == selected ? palette::highlight : palette::camera);
    }
    for (const grammar::CameraWork& work : performance.tree.camera_work) {
        const scene::Curve& ink = performance.tree.readings[work.stroke].ink;
        if (view.is_too_near(ink.front()) || view.is_too_near(ink.back())) continue;
        const double radius =
            radius_at(ink.front()) * (scene.strokes[work.stroke].id == selected ? 1.3 : 0.7);
        work.subject ? shapes.add_dashes(ink, 0.6 * radius, palette::camera)
                     : add_ink(shapes, performance.stage.set, ink, radius, palette::camera);
    }
    return shapes;
}

Shapes drawing_shapes(const scene::Scene& scene, const director::Performance& performance, double radius,
                      const std::string& selected, const std::optional<Camera>& only_for) {
    Shapes shapes;
    for (const scene::Crowd& crowd : scene.crowds) {
        const scene::Curve border = border_of(crowd.outline, crowd.elevation);
        crowd.id == selected
            ? shapes.add_tube(border, radius, palette::highlight)
            : shapes.add_dashes(border, 0.6 * radius, crowd.color.value_or(director::default_crowd_color));
    }
    for (const director::Step& step : performance.steps) {
        // A role goes everywhere in time, so its ways are shown only for the selected actor.
        if (step.because.empty() || (step.node == 0 && performance.stage[step.actor].id != selected))
            continue;
        const scene::Color color = blend(performance.stage.cast[step.actor].color, palette::paper, 0.25);
        for (const scene::Curve& way : step.ways) shapes.add_dashes(way, 0.8 * radius, color);
    }
    for (std::size_t stroke = 0; stroke < scene.strokes.size(); ++stroke) {
        const grammar::Reading& reading = performance.tree.readings[stroke];
        if (!is_shown(scene, performance.tree, stroke) || (reading.on && !reading.actor)) continue;
        if (only_for && !is_in_sight(scene, performance.tree, stroke, *only_for)) continue;
        const scene::Curve curve = shown_curve(scene, performance.tree, stroke);
        const double thickness = scene.strokes[stroke].id == selected ? 1.7 * radius : radius;
        const scene::Color color = color_of_stroke(performance, stroke);
        if (scene.strokes[stroke].pen == scene::Pen::motion) {
            add_ink(shapes, performance.stage.set, curve, thickness, color);
            continue;
        }
        shapes.add_dashes(curve, 0.7 * thickness, color);
        shapes.add_ball(curve.front(), 2.2 * thickness, color);
        if (scene.strokes[stroke].mode == scene::CueMode::after) {
            add_arrow_at_end(shapes, curve, thickness, color);
        } else {
            shapes.add_ball(curve.back(), 2.2 * thickness, color);
        }
    }
    return shapes;
}

}  // namespace cueline::view
