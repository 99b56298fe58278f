// Props that go along strokes by themselves, and the people whom they take along.
#include "grammar/stages.h"
#include "scene/set/course.h"

namespace cueline::grammar {
namespace {

/// The figure by their door at a later stop. It is of the same station, since the rider does nothing to get
/// there.
void carry_to(Draft& draft, std::size_t rider, std::size_t stop) {
    std::vector<Figure>& figures = draft.tree.figures;
    const Figure from = figures[rider];
    const scene::Mark& vehicle = figures[*from.vehicle].mark;
    scene::Mark local{vehicle.to_local(from.mark.at), from.mark.facing - vehicle.facing};
    if (!from.loose) local.at.x() = std::copysign(draft.stops.at(stop).size.x() / 2 + 0.5, local.at.x());
    const Figure carried{.actor = from.actor,
                         .mark = figures[stop].mark * local,
                         .anchor = figures[stop].anchor,
                         .loose = true,
                         .vehicle = stop};
    const std::size_t figure = draft.add_figure(carried, rider);
    figures[figure].mark = draft.drawn_marks[figure] = carried.mark;
    draft.figure_index.add(figure, carried.mark.at);
    ride_on(draft, figure);
}

bool has_got_out(const ParseTree& tree, std::size_t figure) {
    return std::ranges::any_of(tree.motions,
                               [&](const Motion& it) { return it.figure == figure && it.travels; });
}

}  // namespace

std::size_t add_route(Draft& draft, Motion motion) {
    ParseTree& tree = draft.tree;
    const std::size_t from = motion.figure;
    scene::StagedProp prop = draft.stops.at(from);
    prop.start.mark =
        course_of(draft.stage.set, prop, prop.start.mark, motion.curve, true).stations.back().mark;
    const std::size_t stop = draft.add_figure(
        {.actor = tree.figures[from].actor, .mark = prop.start.mark, .anchor = {{motion.stroke, 1}}});
    draft.stops[stop] = std::move(prop);
    motion.result = stop;
    motion.prop = draft.member_of(from).prop;
    draft.motions_of[motion.stroke].push_back(tree.motions.size());
    tree.motions.push_back(std::move(motion));
    for (std::size_t rider = 0; rider < stop; ++rider) {
        if (tree.figures[rider].vehicle == from && !has_got_out(tree, rider)) carry_to(draft, rider, stop);
    }
    return stop;
}

void ride_on(Draft& draft, std::size_t figure) {
    const std::vector<Motion>& motions = draft.tree.motions;
    const auto route = std::ranges::find_if(motions, [&](const Motion& it) {
        return it.travels && it.figure == draft.tree.figures[figure].vehicle;
    });
    if (route != motions.end()) carry_to(draft, figure, *route->result);
}

std::optional<Site> rider_at(const Draft& draft, std::size_t stop, const scene::Stroke& stroke) {
    std::optional<Site> nearest;
    for (std::size_t figure = 0; figure < draft.tree.figures.size(); ++figure) {
        if (draft.tree.figures[figure].vehicle != stop) continue;
        const Site site = draft.site_of(figure);
        if (stroke.actor.value_or(site.member->id) == site.member->id &&
            (!nearest || site.distance(stroke.points.front()) < nearest->distance(stroke.points.front())))
            nearest = site;
    }
    return nearest;
}

void order_rides(ParseTree& tree, const scene::Stage& stage) {
    for (std::size_t route = 0; route < tree.motions.size(); ++route) {
        Motion& driving = tree.motions[route];
        if (!driving.travels || !stage.cast[tree.figures[driving.figure].actor].prop) continue;
        for (std::size_t other = 0; other < tree.motions.size(); ++other) {
            Motion& motion = tree.motions[other];
            const std::optional<std::size_t>& starts = tree.figures[motion.figure].vehicle;
            const std::optional<std::size_t>& ends =
                tree.figures[motion.result.value_or(motion.figure)].vehicle;
            if (starts == driving.figure || ends == driving.figure) driving.after.push_back(other);
            if (starts == driving.result || ends == driving.result) motion.after.push_back(route);
        }
    }
}

}  // namespace cueline::grammar
