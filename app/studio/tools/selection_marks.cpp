#include "app/studio/tools/selection_marks.h"

#include <set>

#include "app/studio/tools/tool.h"
#include "app/view/ink_shapes.h"
#include "app/view/palette.h"
#include "app/view/staging.h"

namespace cueline::studio {
namespace {

/// Round its foot and, unless it is flat, round its top.
void add_outline_of_prop(view::Shapes& shapes, const scene::StagedProp& prop, double radius) {
    const Vec3 half = prop.size / 2 + Vec3::Constant(2 * radius);
    std::vector<Vec2> outline;
    for (const auto& [x, z] : {std::pair(-1, -1), {1, -1}, {1, 1}, {-1, 1}})
        outline.push_back(scene::on_plan(prop.start.mark.to_world({x * half.x(), 0, z * half.z()})));
    const double foot = prop.start.mark.at.y();
    shapes.add_tube(view::border_of(outline, foot), radius, view::palette::highlight);
    if (prop.size.y() > 0.3)
        shapes.add_tube(view::border_of(outline, foot + prop.size.y()), radius, view::palette::highlight);
}

}  // namespace

void add_selection_marks(view::Shapes& shapes, const Sight& sight, const std::vector<std::string>& ids) {
    constexpr scene::Color yellow = view::palette::highlight;
    constexpr double over_the_skirting = 0.16;  // metres
    const std::set<std::string_view> chosen(ids.begin(), ids.end());
    const scene::Scene& scene = sight.scene;
    const director::Performance& performance = sight.performance;
    const double radius = view::ink_radius(sight.camera);
    for (const scene::CastMember& member : std::span(performance.stage.cast).first(scene.actors.size())) {
        if (chosen.contains(member.id))
            add_ring(shapes, member.mark.at, 0.4 * member.scale(), radius, yellow);
    }
    for (const scene::StagedProp& prop : performance.stage.set.props) {
        if (chosen.contains(prop.id)) add_outline_of_prop(shapes, prop, 0.7 * radius);
    }
    for (const scene::Room& room : scene.rooms) {
        if (chosen.contains(room.id))
            shapes.add_tube(view::border_of(room.outline, room.elevation + over_the_skirting), radius,
                            yellow);
    }
    for (const scene::Crowd& crowd : scene.crowds) {
        if (chosen.contains(crowd.id))
            shapes.add_tube(view::border_of(crowd.outline, crowd.elevation), radius, yellow);
    }
    for (const scene::Camera& camera : scene.cameras) {
        if (chosen.contains(camera.id) && !sight.camera.is_too_near(camera.at))
            add_ring(shapes, camera.at, 0.3, 0.7 * radius, yellow);
    }
    for (std::size_t i = 0; i < scene.strokes.size(); ++i) {
        if (!chosen.contains(scene.strokes[i].id) || !view::is_shown(scene, performance.tree, i)) continue;
        const scene::Curve curve = view::shown_curve(scene, performance.tree, i);
        if (!sight.camera.is_too_near(curve.front())) shapes.add_dashes(curve, 1.8 * radius, yellow);
    }
}

void add_selection_box(view::Shapes& shapes, const view::Camera& camera, const Eigen::AlignedBox2d& box) {
    using Box = Eigen::AlignedBox2d;
    std::vector<Vec3> corners;
    for (const auto corner :
         {Box::BottomLeft, Box::BottomRight, Box::TopRight, Box::TopLeft, Box::BottomLeft}) {
        const Vec3 place = camera.at_depth(box.corner(corner), camera.distance);
        corners.emplace_back(place + 0.85 * camera.toward_the_eye(place));
    }
    for (std::size_t i = 1; i < corners.size(); ++i)
        shapes.add_line(corners[i - 1], corners[i], view::palette::pencil, view::palette::pencil);
}

}  // namespace cueline::studio
