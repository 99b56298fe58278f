#include "app/studio/editing/reshaping.h"

#include <map>
#include <utility>

#include "app/studio/editing/carrying.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/lifting.h"
#include "app/studio/editing/performing.h"
#include "scene/easing.h"
#include "scene/polygon.h"

namespace cueline::studio {
namespace {

using grammar::ParseTree;
using scene::Curve;
using scene::Mark;
using scene::Scene;
using scene::Stroke;
using Points = std::vector<Vec3>;

constexpr double handle_spacing = 1.1;  // metres
constexpr double still_on_target = 0.3;

/// An end that is taken off its target is read afresh.
void reshape_by_hand(Scene& scene, const ParseTree& tree, std::size_t number, Points points,
                     const std::function<double(double)>& new_share = std::identity()) {
    remember_attachments(scene, tree);
    if ((points.back() - tree.readings[number].ink.back()).norm() > still_on_target)
        scene.strokes[number].target.reset();
    reshape(scene, tree, number, std::move(points), new_share);
}

void put_actor(Scene& scene, const ParseTree& tree, std::size_t number, const Mark& mark, Marks marks) {
    remember_attachments(scene, tree);
    scene::Actor& actor = scene.actors[number];
    const Mark from{actor.at, scene::radians(actor.facing)};
    actor.at = rounded(mark.at);
    actor.facing = std::round(scene::degrees(scene::wrapped(mark.facing)) * 10) / 10;
    const Displacement move{from, {actor.at, scene::radians(actor.facing)}};
    for (const std::size_t stroke : drawn_on(scene, tree, actor.id)) carry(scene, tree, stroke, move, marks);
    keep_ends_on_actor(scene, tree, actor.id, move);
}

}  // namespace

std::vector<double> handles_of(const Curve& ink) {
    // An even number of spans, so that the top of an arch has one.
    const int spans = 2 * int(std::clamp(std::round(ink.length() / handle_spacing / 2), 1.0, 8.0));
    std::vector<double> shares;
    for (int i = 1; i <= spans && ink.length() > 0.1; ++i) shares.push_back(double(i) / spans);
    return shares;
}

void move_handle(Scene& scene, const ParseTree& tree, const scene::Set& set, std::size_t stroke, double share,
                 const Vec3& shift) {
    const Curve& ink = tree.readings[stroke].ink;
    const bool flies = std::ranges::any_of(
        tree.motions, [&](const grammar::Motion& each) { return each.stroke == stroke && each.flies; });
    const double span = handles_of(ink).front();
    // A hard pull takes more of the curve along, or it would make a spike. A jump stays straight on the floor
    // plan.
    const double reach = std::max(span, 1.6 * shift.norm() / ink.length());
    const auto bend = [&](const Vec3& point, double at) -> Vec3 {
        const double edge = at <= share ? std::max(0.0, share - reach) : std::min(1.0, share + reach);
        const double near = scene::ramp(at, edge, share);
        const double weight = share == 1 ? (flies ? at : near * near)
                              : flies    ? near * (2 - near)
                                         : scene::ease(near);
        Vec3 place = point + weight * shift;
        if (std::abs(point.y() - set.floor_at(point)) < 0.02 && !flies) place.y() = set.floor_at(place);
        return place;
    };
    reshape_by_hand(scene, tree, stroke,
                    with_each_moved(ink.samples(std::max(0.05, ink.length() / 1000)), bend));
}

void redraw(Scene& scene, const ParseTree& tree, std::size_t stroke, double from, std::optional<double> to,
            Points points) {
    constexpr double seam =
        0.12;  // metres of old ink that are left out on each side, for the spline to round
    if (to && *to < from) {
        std::swap(from, *to);
        std::ranges::reverse(points);
    }
    const Curve& ink = tree.readings[stroke].ink;
    const double spacing = std::max(0.05, ink.length() / 1000);
    const double slack = seam / std::max(ink.length(), seam);
    const double head_ends = std::max(0.0, from - slack);
    const double tail_starts = to ? std::min(1.0, *to + slack) : 1;
    const Points head = ink.slice(0, head_ends).samples(spacing);
    const Points tail = to ? ink.slice(tail_starts, 1).samples(spacing) : Points();
    points.insert(points.begin(), head.begin(), head.end());
    points.insert(points.end(), tail.begin(), tail.end());
    const double kept = ink.length() / std::max(Curve(points).length(), 1e-9);
    const auto new_share = [&](double share) {
        const double first = head_ends * kept;
        const double last = 1 - (1 - tail_starts) * kept;
        return share <= head_ends     ? share * kept
               : share >= tail_starts ? 1 - (1 - share) * kept
                                      : std::lerp(first, last, scene::ramp(share, head_ends, tail_starts));
    };
    reshape_by_hand(scene, tree, stroke,
                    with_each_moved(points, [](const Vec3& point, double) { return point; }), new_share);
}

void move_actor(Scene& scene, const ParseTree& tree, std::size_t number, const Mark& mark) {
    put_actor(scene, tree, number, mark, Marks::stay);
}

void move_prop(Scene& scene, const ParseTree& tree, std::size_t number, const Mark& mark) {
    remember_attachments(scene, tree);
    scene::Prop& prop = scene.props[number];
    const Mark from{prop.at, scene::radians(prop.facing)};
    prop.at = rounded(mark.at);
    prop.facing = std::round(scene::degrees(scene::wrapped(mark.facing)));
    const Displacement move{from, {prop.at, scene::radians(prop.facing)}};
    keep_ends_on_prop(scene, tree, prop.id, move);
    for (const std::size_t stroke : drawn_on(scene, tree, prop.id))
        carry(scene, tree, stroke, {{from.at}, {prop.at}});
    for (std::size_t actor = 0; actor < scene.actors.size() && actor < tree.figures.size(); ++actor) {
        scene::Actor& sitter = scene.actors[actor];
        if (sitter.starts.on != prop.id) continue;
        // On a seat, their own `at` has not been where their strokes start.
        const Mark& seat = tree.figures[actor].mark;
        sitter.at = seat.at;
        sitter.facing = scene::degrees(seat.facing);
        move_actor(scene, tree, actor, move(seat));
    }
}

void move_camera(Scene& scene, const ParseTree& tree, std::size_t number, const Vec3& at) {
    remember_attachments(scene, tree);
    scene::Camera& camera = scene.cameras[number];
    const Mark from{std::exchange(camera.at, rounded(at))};
    for (const std::size_t stroke : drawn_on(scene, tree, camera.id))
        carry(scene, tree, stroke, {from, {camera.at}});
}

void move_corner(scene::Room& room, std::size_t corner, const Vec2& shift) {
    std::vector<Vec2> outline = room.outline;
    const Vec2 old = outline[corner];
    outline[corner] = ((old + shift) * 2).array().round() / 2;
    for (const std::size_t step : {std::size_t(1), outline.size() - 1}) {
        Vec2& neighbour = outline[(corner + step) % outline.size()];
        for (int axis = 0; axis < 2; ++axis) {
            if (neighbour[axis] == old[axis]) neighbour[axis] = outline[corner][axis];
        }
    }
    if (!scene::triangles_of(outline).empty()) room.outline = outline;
}

void copy_performance(Scene& scene, const director::Performance& performance, std::size_t from,
                      std::size_t to) {
    const ParseTree& tree = performance.tree;
    const scene::CastMember& model = performance.stage.cast[from];
    const scene::CastMember& double_ = performance.stage.cast[to];
    Scene source = scene;
    put_actor(source, tree, from, double_.mark, Marks::go_along);

    std::vector<std::size_t> strokes = drawn_on(source, tree, model.id);
    for (std::size_t i = 0; i < strokes.size(); ++i) {
        for (const auto& more :
             {ticks_on(tree, strokes[i]), drawn_on(source, tree, source.strokes[strokes[i]].id)})
            strokes.insert(strokes.end(), more.begin(), more.end());
    }
    std::ranges::sort(strokes);
    std::vector<std::string> own;
    for (const std::size_t stroke : drawn_on(scene, tree, double_.id))
        own.push_back(scene.strokes[stroke].id);
    remove_entries(scene, performance, own);

    std::map<std::string, std::string> copies{{model.id, double_.id}};
    const auto copy = [&](auto& list, auto entry, std::string_view prefix) -> auto& {
        entry.id = copies[entry.id] = fresh_id(scene, prefix);
        return list.emplace_back(std::move(entry));
    };
    const std::size_t first = scene.strokes.size();
    for (const std::size_t number : strokes) {
        Stroke& stroke = copy(scene.strokes, source.strokes[number], "s");
        if (stroke.actor) stroke.actor = double_.id;
        if (stroke.target == double_.id) stroke.target = model.id;
        if (stroke.target || ends_of(tree, number)) continue;
        for (Vec3& point : stroke.points)
            point.y() = std::lerp(double_.mark.at.y(), point.y(), double_.height / model.height);
    }
    const auto rename = [&](scene::Anchor& anchor) { anchor.of = copies.at(anchor.of); };
    for (Stroke& stroke : std::span(scene.strokes).subspan(first)) {
        if (stroke.on) rename(stroke.on->anchor);
    }
    for (const Stroke& cue : source.strokes) {
        if (!cue.joins || !copies.contains((*cue.joins)[0].of) || !copies.contains((*cue.joins)[1].of))
            continue;
        Stroke& added = copy(scene.strokes, cue, "c");
        std::ranges::for_each(*added.joins, rename);
        added.points.clear();
        added.times.clear();
    }
    for (const scene::Key& key : source.keys) {
        if (key.of != model.id) continue;
        const auto* anchor = std::get_if<scene::Anchor>(&key.at);
        if (anchor != nullptr && !copies.contains(anchor->of)) continue;
        scene::Key& added = copy(scene.keys, key, "k");
        added.of = double_.id;
        if (anchor != nullptr) rename(std::get<scene::Anchor>(added.at));
    }
}

}  // namespace cueline::studio
