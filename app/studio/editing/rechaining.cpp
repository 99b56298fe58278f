#include "app/studio/editing/rechaining.h"

#include "app/studio/editing/carrying.h"
#include "app/studio/editing/edits.h"

namespace cueline::studio {
namespace {

using grammar::Figure;
using grammar::Motion;

/// A jump on the spot does not.
bool goes_anywhere(const std::vector<const Motion*>& motions) {
    return std::ranges::any_of(motions, [](const Motion* motion) {
        return motion->travels &&
               (!motion->flies || scene::level(motion->curve.back() - motion->curve.front()).norm() > 0.3);
    });
}

/// Takes a gesture from the same part of one figure to that of another. An end that is on something stays.
void take_to_figure(scene::Stroke& stroke, const scene::CastMember& member, scene::Part part,
                    const Figure& from, const Figure& to) {
    const Displacement move{{from.mark.to_world(member.place_of(part, from.posture)), from.mark.facing},
                            {to.mark.to_world(member.place_of(part, to.posture)), to.mark.facing}};
    const Vec3 shift = move(stroke.points.front()) - stroke.points.front();
    stroke.points = with_each_moved(stroke.points, [&](const Vec3& point, double share) -> Vec3 {
        return stroke.target ? Vec3(point + (1 - share) * shift) : move(point);
    });
}

}  // namespace

void rechain(scene::Scene& scene, const director::Performance& performance, std::size_t actor,
             const std::vector<std::string>& order, std::size_t first) {
    const grammar::ParseTree& tree = performance.tree;
    const scene::CastMember& member = performance.stage.cast[actor];
    scene::Anchor tip{member.id};
    Figure figure = tree.figures[actor];  // at the tip
    std::vector<std::size_t> numbers;
    for (std::size_t turn = 0; turn < order.size(); ++turn) {
        const std::size_t number = *find_stroke(scene, order[turn]);
        scene::Stroke& stroke = scene.strokes[number];
        const std::vector<const Motion*> motions = motions_of(tree, number);
        if (turn >= first) numbers.push_back(number);
        if (motions.front()->errand) {
            if (turn >= first) stroke.actor = member.id;
            continue;
        }
        const Figure& old = tree.figures[motions.front()->figure];
        if (stroke.when || turn < first) {
            figure = old;
            tip = stroke.when ? scene::Anchor{stroke.id, 0} : stroke.on->anchor;
        } else if (stroke.on->anchor != tip || !figure.mark.at.isApprox(old.mark.at) ||
                   figure.posture != old.posture) {
            stroke.on->anchor = tip;
            stroke.actor.reset();
            if (!goes_anywhere(motions)) take_to_figure(stroke, member, motions.front()->part, old, figure);
        }
        for (const Motion* motion : motions) {
            if (!motion->result) continue;
            const Figure& left = tree.figures[*motion->result];
            if (goes_anywhere(motions) || motion->uses) figure.mark = left.mark;
            figure.posture = left.posture;
            tip = {stroke.id, 1};
        }
    }
    // What is drawn on one figure is done in the order of the file.
    std::vector<scene::Stroke> strokes;
    for (const std::size_t number : numbers) strokes.push_back(scene.strokes[number]);
    std::ranges::sort(numbers);
    for (std::size_t i = 0; i < numbers.size(); ++i) scene.strokes[numbers[i]] = std::move(strokes[i]);
}

}  // namespace cueline::studio
