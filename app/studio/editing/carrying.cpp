#include "app/studio/editing/carrying.h"

#include "app/studio/editing/edits.h"
#include "app/studio/editing/performing.h"
#include "scene/easing.h"

namespace cueline::studio {
namespace {

using grammar::Motion;
using grammar::ParseTree;
using scene::Curve;
using scene::Mark;
using scene::Scene;
using scene::Stroke;

constexpr double shortest_bend = 1.5;    // metres of a path that give when its end is moved
constexpr double bend_per_metre = 2.5;   // and for a long move, so that the path never folds back
constexpr double width_of_a_body = 0.9;  // metres on the floor plan within which ink ends on a figure

enum class StrokeEnd : std::uint8_t { first, last };

Mark mark_on(const Curve& path, double share) {
    return {path.at(share), scene::yaw_of(path.direction(share, 0.2))};
}

bool is_no_move(const Displacement& move) {
    return (move.to.at - move.from.at).norm() < 1e-3 &&
           std::abs(scene::wrapped(move.to.facing - move.from.facing)) < 1e-3;
}

/// Whether the stroke leaves its actor where a prop has them be, wherever the ink ends.
bool ends_in_a_use(const Scene& scene, const ParseTree& tree, std::size_t stroke) {
    const std::vector<const Motion*> motions = motions_of(tree, stroke);
    return scene.strokes[stroke].target && !motions.empty() && motions.back()->uses && motions.back()->result;
}

/// Where on its carrier a stroke is drawn. An earlier part of the same edit may have changed that.
double share_drawn_at(const Scene& scene, const ParseTree& tree, std::size_t stroke) {
    const scene::Anchor& read = tree.readings[stroke].on->anchor;
    const std::optional<scene::Attachment>& pin = scene.strokes[stroke].on;
    return pin && pin->anchor.of == read.of ? pin->anchor.at : read.at;
}

std::vector<double> shares_of_points(const std::vector<Vec3>& points) {
    std::vector<double> shares;
    with_each_moved(points, [&](const Vec3& point, double share) { return shares.push_back(share), point; });
    return shares;
}

/// The share of a stroke that gives when one of its ends is moved that far. A jump keeps its shape.
double share_that_bends(const ParseTree& tree, std::size_t stroke, StrokeEnd end, double metres) {
    const double length = tree.readings[stroke].ink.length();
    double share = 1;
    for (const Motion* motion : motions_of(tree, stroke)) {
        const double room = end == StrokeEnd::first ? motion->from : 1 - motion->to;
        if (motion->flies && room > 0) share = std::min(share, room);
        if (motion->travels || motion->errand)
            share =
                std::min(share, std::max(shortest_bend, bend_per_metre * metres) / std::max(length, 1e-9));
    }
    return share;
}

void move_end(Scene& scene, const ParseTree& tree, std::size_t stroke, StrokeEnd end,
              const Displacement& move) {
    const std::vector<Vec3> old = scene.strokes[stroke].points;
    const Vec3& held = end == StrokeEnd::first ? old.front() : old.back();
    const Vec3 shift = move(held) - held;
    if (shift.norm() < 1e-3) return;
    const double reach = share_that_bends(tree, stroke, end, shift.norm());
    std::vector<Vec3> points = with_each_moved(old, [&](const Vec3& point, double share) -> Vec3 {
        const double near = scene::ramp(end == StrokeEnd::first ? share : 1 - share, reach, 0);
        return point + (reach < 1 ? near * near : near) * shift;
    });
    const std::vector<double> were = shares_of_points(old);
    const std::vector<double> are = shares_of_points(points);
    reshape(scene, tree, stroke, std::move(points), [&](double share) {
        const auto next = std::size_t(std::ranges::upper_bound(were, share) - were.begin());
        if (share <= 0 || share >= 1 || next == were.size()) return share;
        return std::lerp(are[next - 1], are[next], scene::ramp(share, were[next - 1], were[next]));
    });
}

bool ends_at(const Stroke& stroke, const std::string& actor, const Vec3& place) {
    return stroke.target == actor && scene::level(stroke.points.back() - place).norm() < width_of_a_body;
}

/// What others aim at the figure that a stroke leaves goes with that figure.
void keep_aims_on_ghost(Scene& scene, const ParseTree& tree, std::size_t stroke, const Displacement& move) {
    const std::optional<std::size_t> actor = tree.readings[stroke].actor;
    if (!actor || *actor >= scene.actors.size()) return;
    for (std::size_t other = 0; other < tree.readings.size(); ++other) {
        if (ends_at(scene.strokes[other], scene.actors[*actor].id, move.from.at) && !ends_of(tree, other))
            move_end(scene, tree, other, StrokeEnd::last, move);
    }
}

/// A jump over a thing, or up or down, belongs to its place.
bool is_a_jump_in_the_open(const std::vector<const Motion*>& motions) {
    return std::ranges::all_of(motions, [](const Motion* motion) {
        return motion->flies && !motion->prop &&
               std::abs(motion->curve.back().y() - motion->curve.front().y()) < 0.1;
    });
}

}  // namespace

std::vector<std::size_t> drawn_on(const Scene& scene, const ParseTree& tree, const std::string& id) {
    std::vector<std::size_t> strokes;
    for (std::size_t i = 0; i < tree.readings.size(); ++i) {
        if (tree.readings[i].on && tree.readings[i].on->anchor.of == id && !scene.strokes[i].when)
            strokes.push_back(i);
    }
    return strokes;
}

std::vector<const Motion*> motions_of(const ParseTree& tree, std::size_t stroke) {
    std::vector<const Motion*> motions;
    for (const Motion& motion : tree.motions) {
        if (motion.stroke == stroke) motions.push_back(&motion);
    }
    return motions;
}

std::vector<std::size_t> ticks_on(const ParseTree& tree, std::size_t stroke) {
    std::vector<std::size_t> ticks;
    for (const Motion* motion : motions_of(tree, stroke))
        ticks.insert(ticks.end(), motion->ticks.begin(), motion->ticks.end());
    return ticks;
}

void reshape(Scene& scene, const ParseTree& tree, std::size_t number, std::vector<Vec3> points,
             const std::function<double(double)>& new_share) {
    Stroke& stroke = scene.strokes[number];
    const Curve old = Curve::fit(stroke.points);
    const Curve now = Curve::fit(points);
    const Stroke before = stroke;
    stroke.points = std::move(points);
    if (stroke.points.size() != before.points.size()) take_timing(stroke, before);
    const auto move_at = [&](double share) {
        return Displacement{mark_on(old, share), mark_on(now, new_share(share))};
    };
    for (const std::size_t tick : ticks_on(tree, number))
        carry(scene, tree, tick, move_at(old.nearest(Curve(scene.strokes[tick].points).at(0.5)).share));
    if (ends_of(tree, number)) {
        const bool end_stays = ends_in_a_use(scene, tree, number);
        for (const std::size_t later : drawn_on(scene, tree, stroke.id)) {
            const double share = share_drawn_at(scene, tree, later);
            if (share == 1 && end_stays) continue;
            // A gesture turns with its figure. A path goes on in the direction that it had.
            Displacement move = move_at(share);
            if (ends_of(tree, later)) move.to.facing = move.from.facing;
            carry(scene, tree, later, move);
        }
        if (!end_stays) keep_aims_on_ghost(scene, tree, number, {{old.back()}, {now.back()}});
    }
    each_anchor(scene, [&](scene::Anchor& anchor) {
        if (anchor.of == stroke.id) anchor.at = std::round(new_share(anchor.at) * 1e4) / 1e4;
    });
}

void carry(Scene& scene, const ParseTree& tree, std::size_t number, const Displacement& move, Marks marks) {
    if (is_no_move(move)) return;
    Stroke& stroke = scene.strokes[number];
    const std::vector<const Motion*> motions = motions_of(tree, number);
    const bool travels = ends_of(tree, number).has_value();
    const bool has_a_mark = travels && marks == Marks::stay && !is_a_jump_in_the_open(motions);
    if (has_a_mark && motions.front()->flies) return;  // the actor goes to where it takes off

    if (has_a_mark || stroke.target || (stroke.on && find_prop(scene, stroke.on->anchor.of))) {
        move_end(scene, tree, number, StrokeEnd::first, move);
        if (travels || ends_in_a_use(scene, tree, number)) return;
    } else {
        stroke.points =
            with_each_moved(stroke.points, [&](const Vec3& point, double) { return move(point); });
    }
    for (const auto& hangers : {ticks_on(tree, number), drawn_on(scene, tree, stroke.id)}) {
        for (const std::size_t each : hangers) carry(scene, tree, each, move, marks);
    }
}

void keep_ends_on_actor(Scene& scene, const ParseTree& tree, const std::string& actor,
                        const Displacement& move) {
    for (std::size_t i = 0; i < tree.readings.size(); ++i) {
        if (ends_at(scene.strokes[i], actor, move.from.at)) move_end(scene, tree, i, StrokeEnd::last, move);
    }
}

void keep_ends_on_prop(Scene& scene, const ParseTree& tree, const std::string& prop,
                       const Displacement& move) {
    const std::vector<std::size_t> routes = drawn_on(scene, tree, prop);
    for (std::size_t i = 0; i < tree.readings.size(); ++i) {
        const Stroke& stroke = scene.strokes[i];
        if (stroke.target != prop) continue;
        // A car may be got into where it has driven to.
        const auto is_nearer = [&](std::size_t route) {
            const Vec3& end = stroke.points.back();
            return (scene.strokes[route].points.back() - end).norm() < (move.from.at - end).norm();
        };
        if (std::ranges::any_of(routes, is_nearer)) continue;
        const std::vector<const Motion*> motions = motions_of(tree, i);
        if (motions.size() == 1 && motions.front()->flies) {
            reshape(scene, tree, i,
                    with_each_moved(stroke.points, [&](const Vec3& point, double) { return move(point); }));
            continue;
        }
        move_end(scene, tree, i, StrokeEnd::last, move);
        if (!ends_in_a_use(scene, tree, i)) continue;
        for (const std::size_t later : drawn_on(scene, tree, stroke.id)) {
            if (share_drawn_at(scene, tree, later) == 1) carry(scene, tree, later, move);
        }
        const Mark& ghost = tree.figures[*motions.back()->result].mark;
        keep_aims_on_ghost(scene, tree, i, {ghost, move(ghost)});
    }
}

}  // namespace cueline::studio
