#include "app/studio/tools/tool.h"

#include <algorithm>

#include "app/studio/editing/edits.h"
#include "app/studio/editing/lanes.h"

namespace cueline::studio {

void Tool::commit(const QString& label, const scene::Stroke& stroke, bool amend) {
    std::string id;
    const auto add = [&](scene::Scene& scene, const grammar::ParseTree& tree) {
        id = add_stroke(scene, tree, document_.performance().stage, stroke);
    };
    if (!document_.edit(label, add, amend)) return;
    document_.select(id);
    play(id);
}

void Tool::play(const std::string& id) {
    constexpr double lead = 0.4;  // seconds
    const director::Performance& performance = document_.performance();
    const std::size_t number = *find_stroke(document_.scene(), id);
    double start = HUGE_VAL;
    for (const grammar::Motion& motion : performance.tree.motions) {
        if (motion.stroke != number && std::ranges::count(motion.ticks, number) == 0) continue;
        const auto first = std::ranges::find(performance.steps, motion.node, &director::Step::node);
        if (first != performance.steps.end()) start = std::min(start, first->start);
    }
    for (std::size_t i = 0; i < performance.cues.size(); ++i) {
        if (performance.tree.cues[i].stroke == number) start = performance.cues[i].first - 1;
    }
    if (!std::isfinite(start)) start = time_of_entry(document_.scene(), performance, id).value_or(start);
    if (std::isfinite(start)) playback_.play_from(start - lead);
}

bool is_click(std::span<const PenSample> samples) {
    return std::ranges::all_of(samples, [&](const PenSample& each) {
        return (each.pixel - samples.front().pixel).norm() < click_radius;
    });
}

void add_mark(view::Shapes& shapes, const scene::Mark& mark, double ring, double radius, scene::Color color) {
    std::vector<Vec3> circle;
    for (int i = 0; i <= 48; ++i) circle.emplace_back(mark.at + ring * scene::ahead(2 * scene::pi * i / 48));
    shapes.add_tube(scene::Curve(circle), radius, color);
    shapes.add_arrowhead(mark.to_world({0, 0, ring + 11 * radius}), scene::ahead(mark.facing), 4 * radius,
                         color);
}

}  // namespace cueline::studio
