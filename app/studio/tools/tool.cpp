#include "app/studio/tools/tool.h"

#include <QGuiApplication>
#include <algorithm>

#include "app/studio/editing/edits.h"
#include "app/studio/editing/lanes.h"
#include "app/view/palette.h"

namespace cueline::studio {

void Tool::commit(const QString& label, const scene::Stroke& stroke, bool amend,
                  const std::function<void(const std::string&)>& then) {
    const auto id = std::make_shared<std::string>();
    const auto add = [=, this](scene::Scene& scene, const grammar::ParseTree& tree) {
        *id = add_stroke(scene, tree, document_.performance().stage, stroke);
    };
    const auto done = [=, this] {
        document_.select(*id);
        // A glimpse has begun to play it already, and a pen that is down again wants a still picture.
        if (!document_.glimpse() && !document_.is_busy() && QGuiApplication::mouseButtons() == Qt::NoButton)
            play(*id);
        if (then) then(*id);
    };
    document_.edit_soon({label, add, amend, done, stroke});
}

void Tool::play(const std::string& id) {
    play_stroke(playback_, document_.scene(), document_.performance(), id);
}

void play_stroke(Playback& playback, const scene::Scene& scene, const director::Performance& performance,
                 const std::string& id) {
    constexpr double lead = 0.4;  // seconds
    const std::size_t number = *find_stroke(scene, id);
    double start = HUGE_VAL;
    for (const grammar::Motion& motion : performance.tree.motions) {
        if (motion.stroke != number && std::ranges::count(motion.ticks, number) == 0) continue;
        const auto first = std::ranges::find(performance.steps, motion.node, &director::Step::node);
        if (first != performance.steps.end()) start = std::min(start, first->start);
    }
    for (std::size_t i = 0; i < performance.cues.size(); ++i) {
        if (performance.tree.cues[i].stroke == number) start = performance.cues[i].first - 1;
    }
    if (!std::isfinite(start)) start = time_of_entry(scene, performance, id).value_or(start);
    if (std::isfinite(start)) playback.play_from(start - lead);
}

bool is_click(std::span<const PenSample> samples) {
    return std::ranges::all_of(samples, [&](const PenSample& each) {
        return (each.pixel - samples.front().pixel).norm() < click_radius;
    });
}

void add_ring(view::Shapes& shapes, const Vec3& centre, double ring, double radius, scene::Color color) {
    std::vector<Vec3> circle;
    for (int i = 0; i <= 48; ++i) circle.emplace_back(centre + ring * scene::ahead(2 * scene::pi * i / 48));
    shapes.add_tube(scene::Curve(circle), radius, color);
}

void add_footprints(view::Shapes& shapes, const Footprints& prints, double radius) {
    constexpr int corners = 14;
    for (const scene::Mark& foot : prints.feet) {
        std::vector<Vec3> outline;
        for (int i = 0; i < corners; ++i) {
            const Vec3 round = scene::ahead(2 * scene::pi * i / corners);
            outline.push_back(foot.to_world(
                Vec3((0.042 + 0.012 * round.z()) * round.x(), 0.006, 0.12 * round.z()) * prints.scale));
        }
        scene::Mesh sole{.material = {.color = blend(prints.color, view::palette::paper, 0.3)}};
        sole.add_face(outline);
        shapes.add_mesh(sole, {});
    }
    for (const auto& [second, mark] : prints.seconds)
        shapes.add_tube(scene::Curve({mark.to_world({-0.26, 0, 0}), mark.to_world({0.26, 0, 0})}),
                        0.45 * radius, view::palette::pencil);
}

void add_mark(view::Shapes& shapes, const scene::Mark& mark, double ring, double radius, scene::Color color) {
    add_ring(shapes, mark.at, ring, radius, color);
    shapes.add_arrowhead(mark.to_world({0, 0, ring + 11 * radius}), scene::ahead(mark.facing), 4 * radius,
                         color);
}

}  // namespace cueline::studio
