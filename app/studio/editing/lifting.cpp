#include "app/studio/editing/lifting.h"

#include <algorithm>
#include <utility>

#include "app/studio/editing/overhead.h"
#include "grammar/shape.h"
#include "scene/easing.h"
#include "scene/limits.h"

namespace cueline::studio {
namespace {

using scene::level;
using scene::Part;
using scene::radians;
using Points = std::vector<Vec3>;
using Samples = std::span<const PenSample>;

constexpr double level_view = radians(11);  // flatter than this, the floor is too foreshortened to draw on
constexpr double steep_view = radians(50);
constexpr double floor_snap = 0.07;  // metres

struct Plane {
    Vec3 point;
    Vec3 normal;
};

Plane facing_plane(const view::Camera& camera, const Vec3& point) {
    return {point, facing_normal(camera)};
}

Points onto(const view::Camera& camera, Samples samples, const Plane& plane) {
    Points points;
    for (const PenSample& sample : samples) {
        const Vec3 last = points.empty() ? plane.point : points.back();
        points.push_back(camera.ray(sample.pixel).hit(plane.point, plane.normal).value_or(last));
    }
    return points;
}

std::vector<double> shares_along(Samples samples) {
    std::vector<double> shares{0};
    for (std::size_t i = 1; i < samples.size(); ++i)
        shares.push_back(shares.back() + (samples[i].pixel - samples[i - 1].pixel).norm());
    const double length = std::max(shares.back(), 1e-9);
    for (double& share : shares) share /= length;
    return shares;
}

/// A stretch in the air: in the upright plane through its two ends on the floor.
Points arch_over(const view::Camera& camera, Samples samples, const Vec3& from, const Vec3& to) {
    const Vec3 across = level(to - from).cross(Vec3::UnitY()).normalized();
    Points points;
    if (std::abs(across.dot(camera.ray(samples.back().pixel).direction)) > 0.25) {
        points = onto(camera, samples, {from, across});
    } else {
        // That plane is edge-on, so go evenly along the floor and take only the height from the screen.
        const std::vector<double> shares = shares_along(samples);
        for (std::size_t i = 0; i < samples.size(); ++i) {
            const Vec3 below = from + shares[i] * (to - from);
            const double rise = (camera.project(below) - samples[i].pixel)
                                    .dot(camera.pitch < steep_view
                                             ? Vec2::UnitY()
                                             : Vec2((camera.project(below) - samples[i].pixel).normalized()));
            points.emplace_back(below + rise * camera.metres_per_pixel(below) * Vec3::UnitY());
        }
    }
    for (Vec3& point : points) point.y() = std::max(point.y(), std::min(from.y(), to.y()));
    return points;
}

/// Whether a stretch comes back down on the screen, as an arch does and a kick does not.
bool comes_down(Samples samples) {
    const Vec2 chord = samples.back().pixel - samples.front().pixel;
    double highest = samples.front().pixel.y();
    double bulge = 0;
    for (const PenSample& sample : samples) {
        highest = std::min(highest, sample.pixel.y());
        const Vec2 offset = sample.pixel - samples.front().pixel;
        bulge =
            std::max(bulge, std::copysign(1.0, chord.x()) *
                                (offset.x() * chord.y() - offset.y() * chord.x()) / (chord.norm() + 1e-9));
    }
    return samples.back().pixel.y() - highest > 0.15 * (samples.front().pixel.y() - highest) ||
           bulge > 0.22 * chord.norm();
}

Points along_floor(const Sight& sight, Samples samples, const Vec3& start, bool pen_is_up) {
    const view::Camera& camera = sight.camera;
    const double floor = start.y();
    if (std::abs(camera.pitch) < level_view) {
        Points points = onto(camera, samples, facing_plane(camera, start));
        for (Vec3& point : points)
            point.y() =
                floor + (point.y() - floor) * scene::ease(point.y() - floor, floor_snap, 2 * floor_snap);
        return points;
    }
    Points points = onto(camera, samples, {start, Vec3::UnitY()});
    for (std::size_t i = 0; i < samples.size() && !sight.performance.stage.set.empty(); ++i) {
        points[i] = pick_floor(sight, samples[i].pixel).value_or(points[i]);
    }
    for (std::size_t first = 0; first < samples.size(); ++first) {
        if (!samples[first].air) continue;
        std::size_t last = first;
        while (last + 1 < samples.size() && samples[last + 1].air) ++last;
        const Samples stretch = samples.subspan(first, last + 1 - first);
        const bool has_landed = last + 1 < samples.size() || (pen_is_up && comes_down(stretch));
        const std::optional<PropPick> landing = pick_prop(sight, samples[last].pixel);
        if (landing && sight.performance.stage.set.props[landing->prop].kind->is("surface"))
            points[last] = landing->place;
        const Points raised = has_landed ? arch_over(camera, stretch, points[first], points[last])
                                         : onto(camera, stretch, facing_plane(camera, points[first]));
        std::ranges::copy(raised, points.begin() + std::ptrdiff_t(first));
        first = last;
    }
    return points;
}

/// On a foreshortened floor a flick of the pen covers metres. If it crosses a path, it is meant as a tick.
void shorten_if_a_tick(const Sight& sight, Samples samples, Points& points) {
    constexpr double tick_length = 0.4;  // metres
    const scene::Curve flick(points);
    if ((samples.back().pixel - samples.front().pixel).norm() > longest_flick ||
        flick.length() <= tick_length)
        return;
    for (const grammar::Motion& path : sight.performance.tree.motions) {
        if (!path.travels || path.flies) continue;
        const Points places = flick.samples(std::max(0.02, flick.length() / 200));
        const auto gap = [&](const Vec3& place) { return path.curve.nearest(place).distance; };
        const Vec3 crossing = std::ranges::min(places, {}, gap);
        if (gap(crossing) > 0.03) continue;
        const Vec3 middle = flick.at(0.5);
        for (Vec3& point : points) point = crossing + (point - middle) * tick_length / flick.length();
        return;
    }
}

/// A path that ends on a prop would go on behind it, to the floor that the prop hides. It stops at the prop.
bool end_on_prop(const Sight& sight, Samples samples, scene::Stroke& stroke) {
    const std::optional<PropPick> pick = pick_prop(sight, samples.back().pixel);
    const auto& props = sight.performance.stage.set.props;
    if (!pick || props[pick->prop].kind->uses.empty()) return false;
    const Vec3 foot(pick->place.x(), sight.performance.stage.set.floor_at(pick->place), pick->place.z());
    const auto nearest =
        std::ranges::min_element(stroke.points, {}, [&](const Vec3& point) { return (point - foot).norm(); });
    std::fill(std::max(nearest, stroke.points.begin() + 1), stroke.points.end(), foot);
    stroke.target = props[pick->prop].id;
    return true;
}

/// Keeps to the floor, and starts at `origin`, however high on what stands there the pen came down.
Points route_from(const Sight& sight, Samples samples, const Vec3& origin,
                  const std::optional<PropPick>& end = {}) {
    Points points = along_floor(sight, samples, origin, true);
    if (end) points.back() = end->place;
    const Vec3 miss = origin - points.front();
    const std::vector<double> shares = shares_along(samples);
    for (std::size_t i = 0; i < points.size(); ++i) points[i] += miss * scene::ease(shares[i], 0.5, 0);
    return points;
}

Lifted from_a_prop(const Sight& sight, Samples samples, const PropPick& start) {
    const scene::StagedProp& prop = sight.performance.stage.set.props[start.prop];
    std::optional<PropPick> end = pick_prop(sight, samples.back().pixel);
    if (end && (end->prop == start.prop || prop.kind->is("vehicle"))) end.reset();
    return {{.points = route_from(sight, samples, prop.start.mark.at, end), .on = {{{prop.id}}}}};
}

Lifted from_the_floor(const Sight& sight, Samples samples, const std::optional<PartPick>& start,
                      bool pen_is_up) {
    const view::Camera& camera = sight.camera;
    const Vec3 origin =
        start ? start->place() : pick_floor(sight, samples.front().pixel).value_or(level(camera.focus));
    Lifted lifted{{.points = along_floor(sight, samples, origin, pen_is_up)}};
    if (!start) {
        shorten_if_a_tick(sight, samples, lifted.stroke.points);
        return lifted;
    }

    Points& points = lifted.stroke.points;
    if (!samples.back().air && end_on_prop(sight, samples, lifted.stroke)) {
        lifted.stroke.on = {start->figure.anchor, Part::feet};
        lifted.stroke.when = start->figure.when;
        return lifted;
    }
    double top = 0;
    for (const Vec3& point : points) top = std::max(top, point.y() - origin.y());
    const bool stays_up =
        top > 2 * floor_snap &&
        points.back().y() - sight.performance.stage.set.surface_at(points.back()) > 0.55 * top;
    const auto gap = [&](Part foot) {
        return (camera.project(start->figure.place_of(foot)) - samples.front().pixel).norm();
    };
    const Part part = !stays_up                                      ? Part::feet
                      : gap(Part::left_foot) < gap(Part::right_foot) ? Part::left_foot
                                                                     : Part::right_foot;
    lifted.stroke.on = {start->figure.anchor, part};
    lifted.stroke.when = start->figure.when;

    // The ink starts at the feet, and not wherever near them the pen came down.
    const Vec3 miss = start->figure.place_of(part) - points.front();
    double along = 0;
    for (Vec3 previous = points.front(); Vec3 & point : points) {
        along += (point - std::exchange(previous, point)).norm();
        point += miss * scene::ease(along, 1.0, 0);
    }
    return lifted;
}

Lifted from_a_joint(const Sight& sight, Samples samples, const PartPick& start) {
    const view::Camera& camera = sight.camera;
    Lifted lifted{{.points = onto(camera, samples, facing_plane(camera, start.place())),
                   .on = {{start.figure.anchor, start.part}},
                   .when = start.figure.when}};
    Points& points = lifted.stroke.points;
    const std::optional<ShownFigure> target = pick_body(sight, samples.back().pixel);
    const bool zigzags = grammar::shape_of(scene::Curve(points)).zigzag.swings >= 2;
    std::optional<Vec3> end;
    if (const std::optional<PropPick> prop = pick_prop(sight, samples.back().pixel)) end = prop->place;
    if (target && target->actor != start.figure.actor) end = target->place_of(Part::hips);
    const bool stays_on_the_face = start.part == Part::head && (points.back() - start.place()).norm() < 0.15;
    if (end && !zigzags && !stays_on_the_face) {
        // One who was told to sit has no figure there, and the parser would see only their chair.
        const bool aims = start.part == Part::head || start.part >= Part::left_hand;
        if (aims && target && target->when && target->actor != start.figure.actor &&
            pick_prop(sight, samples.back().pixel))
            lifted.stroke.target = sight.scene.actors[target->actor].id;
        const Points far = onto(camera, samples, facing_plane(camera, *end));
        const std::vector<double> shares = shares_along(samples);
        for (std::size_t i = 0; i < points.size(); ++i) points[i] += shares[i] * (far[i] - points[i]);
    }
    for (Vec3& point : points) point.y() = std::max(point.y(), start.figure.mark.at.y());
    return lifted;
}

/// The stroke as a loop round one figure: level or upright, whichever it is the rounder in.
std::optional<Lifted> as_a_loop(const Sight& sight, Samples samples, const std::optional<PartPick>& start) {
    const view::Camera& camera = sight.camera;
    Points on_screen;
    for (const PenSample& sample : samples) on_screen.emplace_back(sample.pixel.x(), sample.pixel.y(), 0);
    const Vec3 middle = [&] {
        Eigen::AlignedBox3d box;
        for (const Vec3& point : on_screen) box.extend(point);
        return Vec3(box.center());
    }();

    // An open arc from a joint belongs to that joint, and so does a circle with the joint on its rim.
    std::optional<PartPick> inner;
    double nearest = HUGE_VAL;
    const auto held = [&](const Vec3& place) {
        const Vec2 pixel = camera.project(place);
        return std::abs(grammar::winding(on_screen, {pixel.x(), pixel.y(), 0}, Vec3::UnitZ())) >
               radians(start ? 280 : 150);
    };
    for (const ShownFigure& figure : shown_figures(sight)) {
        for (std::size_t i = 0; i < figure.places.size(); ++i) {
            const double distance = (camera.project(figure.places[i]) - middle.head<2>()).norm();
            if (distance >= nearest - 1e-6 || !held(figure.places[i])) continue;
            nearest = distance;
            inner = {figure, Part(i)};
        }
    }
    if (!inner || (start && start->part == Part::feet && start->figure.actor != inner->figure.actor))
        return std::nullopt;

    // A loop round a ghost and somebody who waits there is for when the ghost's actor arrives.
    constexpr double within_a_hug = 2;  // metres
    const auto is_a_ghost = [&](const ShownFigure& it) {
        return it.anchor.of != sight.performance.stage.cast[it.actor].id;
    };
    ShownFigure owner = inner->figure;
    for (const ShownFigure& other : shown_figures(sight)) {
        if (!is_a_ghost(owner) && !owner.when && is_a_ghost(other) && !other.passing &&
            other.actor != owner.actor && held(other.place_of(inner->part)) &&
            (other.mark.at - owner.mark.at).norm() < within_a_hug)
            owner = other;
    }

    const Vec3& foot = inner->figure.mark.at;
    const double height =
        onto(camera, std::array{PenSample{middle.head<2>()}}, facing_plane(camera, foot))[0].y();
    const bool round_the_feet = inner->part <= Part::right_foot || camera.pitch > radians(65);
    std::vector<Plane> planes{{{foot.x(), round_the_feet ? foot.y() : height, foot.z()}, Vec3::UnitY()}};
    if (camera.pitch < steep_view) planes.push_back({inner->place(), camera.forward()});

    std::optional<Lifted> best;
    double roundest = 0.65;
    for (const Plane& plane : planes) {
        Points points = onto(camera, samples, plane);
        const grammar::Shape shape = grammar::shape_of(scene::Curve(points));
        const bool centred =
            (shape.loop.centre - plane.point).norm() < (start ? 0.6 : 0.9) * shape.loop.radius;
        if (!centred || shape.loop.sweep < radians(145) || shape.loop.roundness <= roundest ||
            shape.zigzag.swings > 2)
            continue;
        roundest = shape.loop.roundness;
        best = {{.points = std::move(points), .on = {{owner.anchor}}, .when = owner.when}};
    }
    if (best) std::ranges::copy_if(inner->figure.places, std::back_inserter(best->held), held);
    return best;
}

void finish(scene::Stroke& stroke, Samples samples) {
    for (std::size_t i = 0; i < samples.size(); ++i) {
        stroke.points[i] = rounded(stroke.points[i]);
        stroke.times.push_back(std::round((samples[i].time - samples.front().time) * 1000) / 1000);
    }
}

/// Metres that a pixel covers from side to side of the ink. On a foreshortened floor, that depends on its
/// way.
double pixel_across(const view::Camera& camera, const scene::Curve& ink, bool is_on_the_floor) {
    constexpr double step = 0.01;  // metres
    std::array<double, 9> sizes{};
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        const double share = (double(i) + 0.5) / double(sizes.size());
        const Vec3 place = ink.at(share);
        const Vec3 along = level(ink.direction(share, 0.5)).normalized();
        const auto seen = [&](const Vec3& way) -> Vec2 {
            return camera.project(place + step * way) - camera.project(place);
        };
        const Vec2 forward = seen(along).normalized();
        const double pixels = std::abs(seen(along.cross(Vec3::UnitY())).dot(Vec2(-forward.y(), forward.x())));
        sizes[i] = std::abs(camera.metres_per_pixel(place));
        if (is_on_the_floor && pixels > 0)
            sizes[i] = std::min(step / pixels, sizes[i] / std::sin(level_view));
    }
    std::ranges::sort(sizes);
    return std::min(std::ceil(sizes[sizes.size() / 2] * 1e4) / 1e4, scene::limits::prop_size);
}

/// A move is level, unless it is drawn in the air. A line to an actor ends on them.
Lifted from_a_camera(const Sight& sight, Samples samples, const scene::Camera& camera) {
    const Vec3 back = sight.camera.toward_the_eye(camera.at);
    const bool is_edge_on = std::abs(back.y()) < std::tan(level_view / 2) * level(back).norm();
    const bool cranes = is_edge_on || std::ranges::any_of(samples, &PenSample::air);
    scene::Stroke stroke{.on = {{{camera.id}}}};
    stroke.points = onto(sight.camera, samples,
                         cranes ? facing_plane(sight.camera, camera.at) : Plane{camera.at, Vec3::UnitY()});
    if (const std::optional<ShownFigure> body = pick_body(sight, samples.back().pixel);
        body && body->actor < sight.scene.actors.size()) {
        stroke.target = sight.scene.actors[body->actor].id;
        for (std::size_t i = 0; i < samples.size(); ++i)
            stroke.points[i] = camera.at + (body->place_of(Part::chest) - camera.at) * double(i) /
                                               double(std::max<std::size_t>(samples.size() - 1, 1));
    } else {
        stroke.as = "dolly";
        const Vec3 miss = camera.at - stroke.points.front();
        for (Vec3& point : stroke.points) point += miss;
    }
    return {std::move(stroke)};
}

}  // namespace

Vec3 facing_normal(const view::Camera& camera) {
    return std::abs(camera.pitch) < steep_view ? Vec3(level(camera.forward()).normalized())
                                               : camera.forward();
}

Vec3 rounded(const Vec3& point) {
    return (point * 1000).array().round() / 1000;
}

Lifted lift(const Sight& sight, Samples samples, bool pen_is_up) {
    if (const auto camera = pick_camera(sight, samples.front().pixel)) {
        Lifted lifted = from_a_camera(sight, samples, sight.scene.cameras[*camera]);
        finish(lifted.stroke, samples);
        return lifted;
    }
    const std::optional<PartPick> start = pick_part(sight, samples.front().pixel);
    std::optional<Lifted> lifted;
    if (std::ranges::none_of(samples, &PenSample::air)) lifted = as_a_loop(sight, samples, start);
    if (const auto prop = pick_prop(sight, samples.front().pixel); prop && !lifted && !start) {
        const scene::Kind& kind = *sight.performance.stage.set.props[prop->prop].kind;
        if (kind.is("pushable") || kind.is("portable") || kind.is("vehicle"))
            lifted = from_a_prop(sight, samples, *prop);
    }
    if (const auto ghost = pick_ghost_of_a_vehicle(sight, samples.front().pixel); ghost && !lifted && !start)
        lifted = {{.points = route_from(sight, samples, ghost->at)}};
    if (auto sign = lift_sign(sight, samples, lifted.has_value())) lifted = {*std::move(sign)};
    if (!lifted) {
        lifted = start && start->part != Part::feet ? from_a_joint(sight, samples, *start)
                                                    : from_the_floor(sight, samples, start, pen_is_up);
    }
    finish(lifted->stroke, samples);
    const bool is_on_the_floor = lifted->held.empty() && (!start || start->part == Part::feet);
    lifted->stroke.pixel = pixel_across(sight.camera, scene::Curve(lifted->stroke.points), is_on_the_floor);
    if (samples.front().performs) lifted->stroke.timing = scene::Timing::drawn;
    return *std::move(lifted);
}

Points lift_over(const Sight& sight, Samples samples, const CurvePick& first,
                 const std::optional<CurvePick>& second) {
    const scene::Curve& ink = sight.performance.tree.readings[first.stroke].ink;
    const double to = second ? second->share : 1;
    const scene::Curve old = ink.slice(std::min(first.share, to), std::max(first.share, to));
    const auto is_level = [&](const Vec3& point) {
        return std::abs(point.y() - first.place.y()) < floor_snap;
    };
    const auto is_on_the_floor = [&](const Vec3& point) {
        return point.y() - sight.performance.stage.set.floor_at(point) < floor_snap;
    };
    scene::Stroke stroke;
    if (std::ranges::all_of(old.points(), is_on_the_floor)) {
        stroke.points = along_floor(sight, samples, first.place, true);
    } else if (std::ranges::all_of(old.points(), is_level) && sight.camera.pitch > level_view) {
        stroke.points = onto(sight.camera, samples, {first.place, Vec3::UnitY()});
    } else {
        stroke.points = lift_cue(sight, samples, first, second).points;
        return stroke.points;
    }
    finish(stroke, samples);
    return stroke.points;
}

scene::Stroke lift_cue(const Sight& sight, Samples samples, const CurvePick& first,
                       const std::optional<CurvePick>& second) {
    const view::Camera& camera = sight.camera;
    scene::Stroke cue{.pen = scene::Pen::cue};
    const std::vector<double> shares = shares_along(samples);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const double depth =
            std::lerp(camera.depth(first.place), camera.depth(second.value_or(first).place), shares[i]);
        const Vec3 point = camera.at_depth(samples[i].pixel, depth);
        cue.points.push_back(point.y() < 0 ? camera.ray(samples[i].pixel).hit_floor().value_or(point)
                                           : point);
    }
    finish(cue, samples);
    return cue;
}

}  // namespace cueline::studio
