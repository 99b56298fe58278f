#include <ranges>

#include "grammar/stages.h"
#include "scene/easing.h"

namespace cueline::grammar {
namespace {

using scene::Curve;
using scene::Mark;

/// The ink bent so that it runs from one mark to the other.
Curve between(const Motion& motion, const Vec3& start, const Vec3& end) {
    constexpr double longest_bend = 0.5;  // metres; a longer gap is walked
    if (motion.curve.length() == 0) return Curve({start, end});
    const Vec3 lead = start - motion.curve.front();
    const Vec3 tail = end - motion.curve.back();
    if (motion.flies) {
        // Only the ends come down to the floor: the top stays as high as it was drawn.
        return motion.curve.mapped([&](const Vec3& point, double share) -> Vec3 {
            return point + scene::level(lead + share * (tail - lead)) +
                   Vec3::UnitY() *
                       (lead.y() * scene::ease(share, 0.3, 0) + tail.y() * scene::ease(share, 0.7, 1));
        });
    }
    if (lead.norm() < 1e-9 && tail.norm() < 1e-9) return motion.curve;
    std::vector<Vec3> points = motion.curve.samples(0.04);
    const double blend = std::min(1.0, 1.2 / motion.curve.length());
    const bool walked = lead.norm() > longest_bend;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double share = double(i) / double(points.size() - 1);
        points[i] +=
            lead * (walked ? 0 : scene::ease(share, blend, 0)) + tail * scene::ease(share, 1 - blend, 1);
    }
    if (walked) points.insert(points.begin(), start);
    return Curve(points);
}

/// A gesture drawn where a path ends goes with its figure, if a meeting has moved that.
Curve carried(const Draft& draft, const Motion& motion) {
    if (motion.prop) return motion.curve;
    const Mark& drawn = draft.drawn_marks[motion.figure];
    const Figure& figure = draft.tree.figures[motion.figure];
    const Vec3& part = draft.member_of(motion.figure).place_of(motion.part, figure.posture);
    const auto gap = [&](const Mark& mark) { return (mark.to_world(part) - motion.curve.front()).norm(); };
    if (gap(figure.mark) <= gap(drawn)) return motion.curve;
    return motion.curve.transformed(figure.mark.transform() * drawn.transform().inverse(Eigen::Isometry));
}

/// At each figure: what is drawn on it, in drawing order; then each path that leaves it, with all that
/// follows.
std::vector<std::size_t> performance_order(const Draft& draft) {
    const std::vector<Motion>& motions = draft.tree.motions;
    std::vector<std::vector<std::size_t>> at_station(draft.tree.figures.size());
    std::vector<std::vector<std::size_t>> riders(motions.size());
    for (const bool travelling : {false, true}) {
        for (const std::vector<std::size_t>& of_stroke : draft.motions_of) {
            for (const std::size_t m : of_stroke) {
                if (motions[m].travels != travelling || motions[m].errand) continue;
                (motions[m].rides ? riders[motions[m].rides->motion]
                                  : at_station[draft.stations[motions[m].figure]])
                    .push_back(m);
            }
        }
    }
    std::vector<std::size_t> order;
    std::vector<std::size_t> pending;
    const auto push = [&](const std::vector<std::size_t>& next) {
        pending.insert(pending.end(), next.rbegin(), next.rend());
    };
    // An actor sets out from their first figure, and again from each that a stroke takes over.
    const std::vector<Figure>& figures = draft.tree.figures;
    std::vector<std::size_t> starts;
    for (std::size_t i = 0; i < figures.size(); ++i) {
        if (i < draft.stage.billed().size() || (figures[i].time && draft.stations[i] == i))
            starts.push_back(i);
    }
    std::ranges::stable_sort(starts, {},
                             [&](std::size_t i) { return std::pair(figures[i].actor, figures[i].time); });
    for (const std::size_t start : starts) {
        for (push(at_station[start]); !pending.empty();) {
            const std::size_t m = order.emplace_back(pending.back());
            pending.pop_back();
            if (motions[m].travels) push(at_station[*motions[m].result]);
            std::ranges::stable_sort(riders[m], {},
                                     [&](std::size_t rider) { return motions[rider].rides->share; });
            push(riders[m]);
        }
    }
    for (const std::vector<std::size_t>& of_stroke : draft.motions_of) {
        std::ranges::copy_if(of_stroke, std::back_inserter(order),
                             [&](std::size_t m) { return motions[m].errand; });
    }
    return order;
}

}  // namespace

void arrange_motions(Draft& draft) {
    ParseTree& tree = draft.tree;
    for (Motion& motion : tree.motions) {
        if (draft.stops.contains(motion.figure)) continue;
        motion.curve = motion.travels ? between(motion, tree.figures[motion.figure].mark.at,
                                                tree.figures[*motion.result].mark.at)
                                      : carried(draft, motion);
    }
    for (Motion& motion : tree.motions) {
        const Figure& figure = tree.figures[motion.figure];
        if (figure.passing && figure.anchor->stroke != motion.stroke)
            motion.rides = draft.locate(*figure.anchor);
    }

    const std::vector<std::size_t> order = performance_order(draft);
    std::vector<std::size_t> renumbered(tree.motions.size());
    std::vector<Motion> motions;
    for (auto& of_stroke : draft.motions_of) of_stroke.clear();
    for (const std::size_t old : order) {
        renumbered[old] = motions.size();
        Motion& motion = motions.emplace_back(std::move(tree.motions[old]));
        if (motion.rides) motion.rides->motion = renumbered[motion.rides->motion];
        draft.motions_of[motion.stroke].push_back(renumbered[old]);
    }
    tree.motions = std::move(motions);
    if (!draft.stops.empty()) order_rides(tree, draft.stage);
}

}  // namespace cueline::grammar
