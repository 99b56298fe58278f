#include "grammar/draft.h"

#include "scene/memo.h"

namespace cueline::grammar {
namespace {

constexpr double end_of_a_path = 0.3;  // metres within which the figure at rest stands for the path

/// The place on `curve` nearest to `point`, looking only around `guess`, since a curve may cross itself.
double share_near(const scene::Curve& curve, const Vec3& point, double guess) {
    const double window = std::min(0.25, 1.5 / std::max(curve.length(), 1e-9));
    const double from = std::max(guess - window, 0.0);
    const double to = std::min(guess + window, 1.0);
    return std::lerp(from, to, curve.slice(from, to).nearest(point).share);
}

Site passing_site(const Draft& draft, const MotionPoint& point, double stroke_share) {
    const Motion& path = draft.tree.motions[point.motion];
    const double facing = scene::yaw_of(path.curve.direction(point.share, 0.2)) + path.stance;
    return {.figure = {.actor = draft.tree.figures[path.figure].actor,
                       .mark = {path.curve.at(point.share), facing},
                       .anchor = StrokePoint{path.stroke, stroke_share},
                       .passing = true},
            .member = &draft.member_of(path.figure)};
}

struct Passing {
    MotionPoint point;
    double on_stroke = 0;
};

/// Where each of `paths` comes within `radius` of each of `places`, other than at rest.
std::vector<Passing> passings_of(const Draft& draft, std::span<const std::size_t> paths,
                                 std::span<const Vec3> places, double radius) {
    std::vector<Passing> passings;
    for (const std::size_t motion : paths) {
        const Motion& path = draft.tree.motions[motion];
        for (const Vec3& place : places) {
            const auto [share, distance] =
                path.curve.nearest({place.x(), draft.stage.set.floor_at(place), place.z()}, radius);
            const double length = path.curve.length();
            const bool at_rest = (path.from == 0 && share * length < end_of_a_path) ||
                                 (path.to == 1 && (1 - share) * length < end_of_a_path);
            if (at_rest || distance > radius) continue;
            passings.push_back({{motion, share},
                                share_near(draft.strokes[path.stroke].fitted, path.curve.at(share),
                                           std::lerp(path.from, path.to, share))});
        }
    }
    return passings;
}

}  // namespace

Draft::Draft(const scene::Scene& scene, const scene::Stage& stage, const Grammar& grammar)
    : scene(scene),
      stage(stage),
      grammar(grammar),
      strokes(ink_strokes(scene, stage.set)),
      motions_of(strokes.size()) {
    has_set_off.resize(stage.cast.size(), false);
    for (const InkedStroke& stroke : strokes) {
        stroke_numbers[stroke.whole.source->id] = stroke.whole.stroke;
        tree.readings.push_back({.ink = stroke.fitted});
    }
    for (std::size_t prop = 0; prop < stage.set.props.size() && !stage.cast.empty(); ++prop) {
        if (stage.set.props[prop].kind->is("level")) continue;
        const scene::Block bounds = stage.set.props[prop].bounds(stage.set.props[prop].start);
        for (const Vec3& side :
             scene::Curve({Vec3(-bounds.size.x() / 2, 0, 0), Vec3(bounds.size.x() / 2, 0, 0)}).samples(0.5)) {
            const Vec3 half_depth(0, 0, bounds.size.z() / 2);
            prop_index.add(prop, scene::Curve({bounds.base.to_world(side - half_depth),
                                               bounds.base.to_world(side + half_depth)}));
        }
    }
    for (std::size_t actor = 0; actor < stage.billed().size(); ++actor) {
        const scene::CastMember& member = stage.cast[actor];
        members.push_back(scene::Recipe("member", member.id, member.height, member.parts).fingerprint());
        greatest_scale = std::max(greatest_scale, member.scale());
        actor_numbers[member.id] = actor;
        add_figure({actor, member.mark, member.posture});
        if (member.prop) stops[actor] = stage[*member.prop];
        if (!member.is_extra()) figure_index.add(actor, member.mark.at);
    }
    for (std::size_t actor = 0; actor < stage.actor_count(); ++actor) {
        for (const auto& [figure, prop] : stops) {
            if (scene.actors[actor].starts.on == prop.id && !prop.kind->seats.empty())
                tree.figures[actor].vehicle = figure;
        }
    }
}

Site Draft::site_of(std::size_t figure) const {
    Site site{.figure = tree.figures[figure],
              .number = figure,
              .member = &member_of(figure),
              .posture = stage[tree.figures[figure].posture].name};
    if (const auto stop = stops.find(figure); stop != stops.end()) {
        site.part = scene::Part::feet;
        site.prop = &stop->second;
    }
    return site;
}

std::size_t Draft::add_figure(const Figure& figure, std::optional<std::size_t> in_place_of) {
    stations.push_back(in_place_of ? stations[*in_place_of] : tree.figures.size());
    drawn_marks.push_back(in_place_of ? drawn_marks[*in_place_of] : figure.mark);
    tree.figures.push_back(figure);
    if (in_place_of) tree.figures.back().mark = tree.figures[*in_place_of].mark;
    return tree.figures.size() - 1;
}

std::vector<Site> Draft::sites_near(const std::vector<Vec3>& places, double radius) const {
    std::vector<Site> sites;
    for (const std::size_t figure : figure_index.near(places, radius)) {
        sites.push_back(site_of(figure));
        // Ink may be drawn where a path ends, or where a meeting has moved its figure to.
        const scene::Mark& drawn = drawn_marks[figure];
        if (drawn.at == sites.back().figure.mark.at && drawn.facing == sites.back().figure.mark.facing)
            continue;
        sites.emplace_back(site_of(figure)).figure.mark = drawn;
    }
    const std::vector<std::size_t> paths = path_index.near(places, radius / 2);
    scene::Recipe recipe("passings", stage.set.floors, places, radius, paths);
    for (const std::size_t motion : paths) {
        const Motion& path = tree.motions[motion];
        recipe.add(path.curve, path.from, path.to, strokes[path.stroke].fitted);
    }
    const auto passings = remembered(recipe, [&] { return passings_of(*this, paths, places, radius / 2); });
    for (const Passing& passing : *passings)
        sites.push_back(passing_site(*this, passing.point, passing.on_stroke));
    return sites;
}

std::vector<Site> Draft::props_near(const Vec3& place) const {
    std::vector<Site> sites;
    for (const std::size_t prop : prop_index.near({place}, 0.5)) sites.push_back(site_of_prop(prop));
    for (const auto& [figure, prop] : stops) {
        if (tree.figures[figure].anchor && prop.bounds(prop.start).offset_on_plan(place).norm() < 0.5)
            sites.push_back(site_of(figure));
    }
    return sites;
}

Site Draft::site_of_prop(std::size_t number, const std::optional<Vec3>& near) const {
    const scene::StagedProp& prop = stage.set.props[number];
    std::optional<std::size_t> nearest_stop;
    for (const auto& [figure, stop] : stops) {
        const auto gap = [&](std::size_t each) { return (tree.figures[each].mark.at - *near).norm(); };
        if (stop.id == prop.id && (!nearest_stop || (near && gap(figure) < gap(*nearest_stop))))
            nearest_stop = figure;
    }
    if (nearest_stop) return site_of(*nearest_stop);
    const std::span<const scene::CastMember> billed = stage.billed();
    const auto nearest = std::ranges::min_element(billed, {}, [&](const auto& each) {
        return std::pair(each.is_extra(), (each.mark.at - prop.start.mark.at).norm());
    });
    Site site = site_of(std::size_t(nearest - billed.begin()));
    site.part = scene::Part::feet;
    site.prop = &prop;
    return site;
}

std::optional<Site> Draft::site_at(const scene::Anchor& anchor) const {
    if (const auto prop = stage.set.find_prop(anchor.of); prop && !stage.cast.empty())
        return site_of_prop(*prop);
    if (const auto actor = actor_numbers.find(anchor.of); actor != actor_numbers.end())
        return site_of(actor->second);
    const auto stroke = stroke_numbers.find(anchor.of);
    if (stroke == stroke_numbers.end() || motions_of[stroke->second].empty()) return std::nullopt;

    const MotionPoint point = locate({stroke->second, anchor.at});
    const Motion& motion = tree.motions[point.motion];
    if (motion.travels && !motion.flies && !member_of(motion.figure).prop && anchor.at > 0 && anchor.at < 1)
        return passing_site(*this, point, anchor.at);
    return site_of(point.share < 0.5 ? motion.figure : motion.result.value_or(motion.figure));
}

MotionPoint Draft::locate(const StrokePoint& point) const {
    const std::vector<std::size_t>& candidates = motions_of[point.stroke];
    const auto found =
        std::ranges::find_if(candidates, [&](std::size_t m) { return point.share <= tree.motions[m].to; });
    const std::size_t number = found == candidates.end() ? candidates.back() : *found;
    const Motion& motion = tree.motions[number];
    const double guess = std::clamp((point.share - motion.from) / (motion.to - motion.from), 0.0, 1.0);
    if (guess == 0 || guess == 1 || !motion.travels) return {number, guess};
    return {number, share_near(motion.curve, strokes[point.stroke].fitted.at(point.share), guess)};
}

}  // namespace cueline::grammar
