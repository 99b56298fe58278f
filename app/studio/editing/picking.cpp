#include "app/studio/editing/picking.h"

#include <algorithm>

#include "app/studio/editing/lifting.h"
#include "app/view/staging.h"
#include "motionlib/body/body.h"
#include "scene/polygon.h"

namespace cueline::studio {
namespace {

using scene::Part;

// Pixels.
constexpr double least_reach = 16;
constexpr double reach_of_a_curve = 10;
constexpr double reach_of_an_end = 24;

// Metres, at the standard height.
constexpr double reach_of_the_feet = 0.35;
constexpr double reach_of_a_joint = 0.15;
constexpr double half_a_body = 0.2;

Vec3 flat(const Vec2& pixel) {
    return {pixel.x(), pixel.y(), 0};
}

std::optional<Vec3> entry_into(const scene::Block& block, const view::Ray& ray) {
    const std::optional<double> metres = block.entry(ray.origin, ray.direction);
    return metres ? std::optional<Vec3>(ray.origin + *metres * ray.direction) : std::nullopt;
}

std::optional<Vec3> floor_of_level(const scene::Terrain& terrain, const view::Ray& ray, double slice) {
    constexpr double tallest_riser = 0.3;  // metres
    std::optional<scene::Terrain::Hit> hit = terrain.cast(ray.origin, ray.direction, slice);
    if (hit && !hit->on_floor) {
        // The face of a step stands for its tread, and not for the floor behind the stairs.
        const Vec3 inside = hit->place + 0.02 * scene::level(ray.direction).normalized();
        const std::optional<double> tread = terrain.floor_under(inside + tallest_riser * Vec3::UnitY());
        if (tread && *tread > inside.y() && *tread <= slice) return Vec3(inside.x(), *tread, inside.z());
        hit = terrain.cast(ray.origin, ray.direction, slice, true);
    }
    return hit ? std::optional(hit->place) : std::nullopt;
}

std::optional<ShownFigure> in_mid_path(const Sight& sight, const director::Step& step) {
    namespace joint = motionlib::joint;
    const grammar::ParseTree& tree = sight.performance.tree;
    const auto motion = std::ranges::find(tree.motions, step.node, &grammar::Motion::node);
    if (motion == tree.motions.end() || !motion->travels || motion->flies || !step.because.empty())
        return std::nullopt;

    const std::vector<Vec3> joints = view::joint_places(sight.performance.take, step.actor, sight.time);
    const scene::Curve& ink = tree.readings[motion->stroke].ink;
    const double along = ink.slice(motion->from, motion->to).nearest(scene::level(joints[joint::hips])).share;
    const double share = std::lerp(motion->from, motion->to, along);
    if (std::min(share, 1 - share) * ink.length() < reach_of_the_feet) return std::nullopt;

    ShownFigure shown =
        at_rest(sight, {.actor = step.actor,
                        .mark = {ink.at(share), scene::yaw_of(ink.direction(share, 0.2)) + motion->stance},
                        .anchor = {{motion->stroke, std::round(share * 1e4) / 1e4}}});
    shown.passing = true;
    for (const auto side : motionlib::both_sides) {
        shown.places[index(Part::left_hand) + side] = joints[on_side(side, joint::left_hand)];
        shown.places[index(Part::left_elbow) + side] = joints[on_side(side, joint::left_forearm)];
    }
    return shown;
}

/// An actor who is where a role or a direction has taken them, and no figure of the drawing stands.
std::optional<ShownFigure> on_their_own(const Sight& sight, std::size_t actor) {
    const director::Performance& performance = sight.performance;
    const director::Step* last = nullptr;
    for (const director::Step& step : performance.steps) {
        if (step.actor == actor && step.start < sight.time) last = &step;
    }
    const std::vector<grammar::Motion>& motions = performance.tree.motions;
    if (last == nullptr || !performance.take.presence(actor).at(sight.time) ||
        std::ranges::count(motions, last->node, &grammar::Motion::node) > 0)
        return std::nullopt;
    ik::Pose pose;
    performance.take.sample(actor, sight.time, pose);
    const std::vector<ik::Frame> frames = ik::forward_kinematics(performance.take.body(actor).skeleton, pose);
    const Vec3 feet = (frames[motionlib::joint::left_foot].position +
                       frames[on_side(motionlib::right, motionlib::joint::left_foot)].position) /
                      2;
    const Vec3 at = rounded({feet.x(), performance.stage.set.floor_at(feet), feet.z()});
    ShownFigure shown = at_rest(sight, {.actor = actor,
                                        .mark = {at, scene::yaw_of(frames[0].rotation * Vec3::UnitZ())},
                                        .time = std::round(sight.time * 1000) / 1000});
    shown.passing = true;
    return shown;
}

std::optional<Vec3> entry_into_pieces(const scene::StagedProp& prop, const scene::PropPose& pose,
                                      const view::Ray& ray) {
    std::optional<Vec3> first;
    for (const scene::Kind::Piece& piece : prop.kind->pieces) {
        const Vec3 low = piece.low.on(prop.size);
        const Vec3 size = piece.high.on(prop.size) - low;
        const scene::Mark base{prop.to_world(pose, low + scene::level(size) / 2), pose.mark.facing};
        const std::optional<Vec3> hit = entry_into({base, size.cwiseAbs()}, ray);
        if (hit && (!first || (*hit - *first).dot(ray.direction) < 0)) first = hit;
    }
    return first;
}

}  // namespace

ShownFigure at_rest(const Sight& sight, const grammar::Figure& figure) {
    const scene::CastMember& member = sight.performance.stage.cast[figure.actor];
    ShownFigure shown{
        figure.actor, {member.id}, figure.mark, member.parts[index(figure.posture)], member.scale()};
    if (figure.anchor) shown.anchor = {sight.scene.strokes[figure.anchor->stroke].id, figure.anchor->share};
    if (figure.time)
        shown.when = {*figure.time, figure.mark.at, std::round(scene::degrees(figure.mark.facing))};
    for (Vec3& place : shown.places) place = figure.mark.to_world(place);
    return shown;
}

std::vector<ShownFigure> shown_figures(const Sight& sight) {
    std::vector<ShownFigure> figures;
    const std::vector<grammar::Figure>& drawn = sight.performance.tree.figures;
    const bool any_is_undrawn = !sight.scene.directions.empty() ||
                                std::ranges::any_of(sight.scene.actors, [](const scene::Actor& each) {
                                    return each.role.has_value();
                                });
    for (std::size_t actor = 0; any_is_undrawn && actor < sight.scene.actors.size(); ++actor) {
        if (const auto shown = on_their_own(sight, actor)) figures.push_back(*shown);
    }
    const auto is_in_sight = [&](std::size_t actor, const Vec3& place) {
        return sight.camera.sees(place, 2 * sight.performance.stage.cast[actor].height);
    };
    for (std::size_t i = drawn.size(); i-- > 0;) {
        if (!is_in_sight(drawn[i].actor, drawn[i].mark.at)) continue;
        // One who comes in later has no ghost, but can be taken hold of while they stand there.
        const auto has_moved = [&](const director::Step& step) {
            return step.actor == i && step.start < sight.time && !step.ways.empty();
        };
        if (view::has_a_ghost(sight.performance, i) ||
            (i < sight.scene.actors.size() && sight.performance.take.presence(i).at(sight.time) &&
             std::ranges::none_of(sight.performance.steps, has_moved)))
            figures.push_back(at_rest(sight, drawn[i]));
    }
    for (const director::Step& step : sight.performance.steps) {
        if (sight.time <= step.start || sight.time >= step.end ||
            sight.performance.stage[step.actor].is_extra() ||
            !is_in_sight(step.actor, sight.performance.take.hips(step.actor, sight.time)))
            continue;
        if (const auto walker = in_mid_path(sight, step)) figures.push_back(*walker);
    }
    return figures;
}

std::optional<PartPick> pick_part(const Sight& sight, const Vec2& pixel) {
    const view::Camera& camera = sight.camera;
    std::optional<PartPick> best;
    double nearest = HUGE_VAL;
    for (const ShownFigure& figure : shown_figures(sight)) {
        for (std::size_t i = 0; i < figure.places.size(); ++i) {
            const bool on_the_floor = Part(i) <= Part::right_foot;
            const Vec3& place = figure.places[i];
            const double pixels = (camera.project(place) - pixel).norm();
            const std::optional<Vec3> floor = camera.ray(pixel).hit_floor(figure.mark.at.y());
            const bool near = pixels < std::max(least_reach, reach_of_a_joint * figure.scale /
                                                                 camera.metres_per_pixel(place)) ||
                              (Part(i) == Part::feet && floor &&
                               (*floor - place).norm() < reach_of_the_feet * figure.scale);
            // Of two parts that overlap on the screen, the nearer to the eye is the one that is seen. From
            // straight above that would always be the head, and there it is paths that people draw.
            const bool is_steep = camera.pitch > scene::radians(65);
            const double from_above = is_steep && !on_the_floor ? 1000 : 0;
            const double score =
                pixels + from_above + 0.1 * camera.depth(place) / camera.metres_per_pixel(camera.focus);
            if (!near || score >= nearest - 1e-6) continue;
            nearest = score;
            best = {figure, on_the_floor || is_steep ? Part::feet : Part(i)};
        }
    }
    return best;
}

std::optional<ShownFigure> pick_body(const Sight& sight, const Vec2& pixel) {
    std::optional<ShownFigure> best;
    std::pair least(true, HUGE_VAL);
    for (const ShownFigure& figure : shown_figures(sight)) {
        std::vector<Vec3> axis;
        for (const Part part : {Part::feet, Part::hips, Part::head})
            axis.push_back(flat(sight.camera.project(figure.place_of(part))));
        const Vec3& hips = figure.place_of(Part::hips);
        const double width = half_a_body * figure.scale / sight.camera.metres_per_pixel(hips);
        const double distance = scene::Curve(axis).nearest(flat(pixel)).distance;
        // One who is under the pointer wins over a nearer one who is only beside it.
        const std::pair rank(distance > width, sight.camera.depth(hips));
        if (distance > std::max(least_reach, width) || rank >= least) continue;
        least = {rank.first, rank.second - 1e-6};
        best = figure;
    }
    return best;
}

std::optional<PropPick> pick_prop(const Sight& sight, const Vec2& pixel, bool at_the_playhead) {
    const view::Ray ray = sight.camera.ray(pixel);
    const std::vector<scene::StagedProp>& props = sight.performance.stage.set.props;
    std::optional<PropPick> best;
    double nearest = HUGE_VAL;
    for (std::size_t i = 0; i < props.size(); ++i) {
        const scene::PropPose pose =
            at_the_playhead ? sight.performance.take.prop(i, sight.time) : props[i].start;
        const scene::Block bounds = props[i].bounds(pose);
        if (props[i].kind->is("level") || bounds.base.at.y() > sight.slice) continue;
        scene::Block padded = bounds;
        const double least = least_reach * sight.camera.metres_per_pixel(bounds.base.at);
        const bool small = bounds.size.maxCoeff() < 2 * least;
        if (small)
            padded = {{bounds.base.at - Vec3(0, least - bounds.size.y() / 2, 0)}, Vec3::Constant(2 * least)};
        std::optional<Vec3> hit = entry_into(padded, ray);
        // The box round a tree or a streetlight is mostly air.
        if (hit && !small && props[i].kind->is("stem") && !props[i].model)
            hit = entry_into_pieces(props[i], pose, ray);
        // What is small is seen against what it stands on, and wins.
        const double depth = hit ? sight.camera.depth(*hit) - (small ? 1 : 0) : HUGE_VAL;
        if (depth >= nearest) continue;
        nearest = depth;
        best = {i, small ? bounds.base.to_world({0, bounds.size.y() / 2, 0}) : *hit};
    }
    return best;
}

std::optional<scene::Mark> pick_ghost_of_a_vehicle(const Sight& sight, const Vec2& pixel) {
    const scene::Stage& stage = sight.performance.stage;
    for (const grammar::Figure& figure : sight.performance.tree.figures | std::views::reverse) {
        const std::optional<scene::PropId> prop = stage.cast[figure.actor].prop;
        if (prop && stage[*prop].kind->is("vehicle") &&
            entry_into({figure.mark, stage[*prop].size}, sight.camera.ray(pixel)))
            return figure.mark;
    }
    return std::nullopt;
}

std::optional<std::size_t> pick_camera(const Sight& sight, const Vec2& pixel) {
    std::optional<std::size_t> best;
    double nearest = HUGE_VAL;
    for (std::size_t i = 0; i < sight.scene.cameras.size(); ++i) {
        const Vec3& at = sight.scene.cameras[i].at;
        const double pixels = (sight.camera.project(at) - pixel).norm();
        const bool is_near = !sight.camera.is_too_near(at) &&
                             pixels < std::max(least_reach, half_a_body / sight.camera.metres_per_pixel(at));
        if (is_near && pixels < nearest) nearest = pixels, best = i;
    }
    return best;
}

Vec3 dragged_to(const view::Camera& camera, const Vec3& origin, const Vec2& pixel) {
    return camera.at_depth(pixel, camera.depth(origin));
}

std::optional<Vec3> pick_floor(const Sight& sight, const Vec2& pixel) {
    const view::Ray ray = sight.camera.ray(pixel);
    const scene::Set& set = sight.performance.stage.set;
    std::optional<Vec3> best = set.terrain ? floor_of_level(*set.terrain, ray, sight.slice) : std::nullopt;
    if (!best) best = ray.hit_floor();
    const auto offer = [&](const Vec3& place) {
        if (place.y() > sight.slice) return;
        if (!best || sight.camera.depth(place) < sight.camera.depth(*best)) best = place;
    };
    for (const scene::Room& room : set.rooms) {
        if (const auto hit = ray.hit_floor(room.elevation); hit && scene::encloses(room.outline, *hit))
            offer(*hit);
    }
    for (const scene::Block& tread : set.treads) {
        if (const auto hit = entry_into(tread, ray)) offer(*hit);
    }
    return best;
}

std::optional<std::size_t> pick_level(const Sight& sight, const Vec2& pixel) {
    const view::Ray ray = sight.camera.ray(pixel);
    const scene::Set& set = sight.performance.stage.set;
    const auto hit = set.terrain ? set.terrain->cast(ray.origin, ray.direction, sight.slice) : std::nullopt;
    const std::optional<Vec3> place = hit ? hit->place : ray.hit_floor();
    for (std::size_t i = set.props.size(); place && i-- > 0;) {
        const scene::StagedProp& prop = set.props[i];
        if (!prop.kind->is("level")) continue;
        const bool is_seen =
            prop.model
                ? hit &&
                      bounds_of(prop.model->fixed).exteriorDistance(prop.start.mark.to_local(*place)) < 0.01
                : prop.bounds(prop.start).offset_on_plan(*place).isZero();
        if (is_seen) return i;
    }
    return std::nullopt;
}

Vec3 free_floor_near(const Sight& sight, const Vec2& pixel) {
    constexpr double room = 0.7;  // metres
    const scene::Stage& stage = sight.performance.stage;
    const Vec3 aimed = pick_floor(sight, pixel).value_or(scene::level(sight.camera.focus));
    for (int i = 0; i < 20; ++i) {
        const int steps = i % 2 == 0 ? -i / 2 : (i + 1) / 2;
        Vec3 place = aimed + steps * room * sight.camera.right();
        place.y() = stage.set.floor_at(place);
        const auto holds_actor = [&](const grammar::Figure& figure) {
            return (figure.mark.at - place).norm() < room;
        };
        const auto holds_prop = [&](const scene::StagedProp& prop) {
            return !prop.kind->is("level") && prop.bounds(prop.start).distance(place) < room;
        };
        if (std::ranges::none_of(sight.performance.tree.figures, holds_actor) &&
            std::ranges::none_of(stage.set.props, holds_prop))
            return place;
    }
    return aimed;
}

std::pair<CurvePick, double> nearest_on_screen(const Sight& sight, std::size_t stroke, const Vec2& pixel) {
    const scene::Curve curve = view::shown_curve(sight.scene, sight.performance.tree, stroke);
    const int gaps = int(std::clamp(curve.length() / 0.03, 1.0, 600.0));
    std::pair<CurvePick, double> best{{stroke, 0, curve.front()}, HUGE_VAL};
    Vec3 from = flat(sight.camera.project(curve.front()));
    for (int i = 0; i < gaps; ++i) {
        const Vec3 to = flat(sight.camera.project(curve.at((i + 1.0) / gaps)));
        const auto [along, distance] = scene::Curve({from, to}).nearest(flat(pixel));
        const double share = std::round((i + along) / gaps * 1e4) / 1e4;
        if (distance < best.second) best = {{stroke, share, curve.at(share)}, distance};
        from = to;
    }
    return best;
}

std::optional<CurvePick> pick_stroke(const Sight& sight, const Vec2& pixel) {
    std::optional<CurvePick> best;
    double nearest = reach_of_a_curve;
    for (std::size_t stroke = 0; stroke < sight.scene.strokes.size(); ++stroke) {
        if (!view::is_shown(sight.scene, sight.performance.tree, stroke)) continue;
        if (const auto [pick, distance] = nearest_on_screen(sight, stroke, pixel); distance <= nearest) {
            nearest = distance;
            best = pick;
        }
    }
    return best;
}

std::optional<CurvePick> pick_cue_end(const Sight& sight, const Vec2& pixel, double favourite) {
    std::optional<CurvePick> best;
    double least = HUGE_VAL;
    const auto offer = [&](const CurvePick& pick, double score) {
        if (score >= least) return;
        least = score;
        best = pick;
    };
    for (std::size_t stroke = 0; stroke < sight.scene.strokes.size(); ++stroke) {
        const grammar::Reading& reading = sight.performance.tree.readings[stroke];
        if (!reading.on || !reading.actor) continue;  // it is no motion
        if (const auto [pick, distance] = nearest_on_screen(sight, stroke, pixel); distance < least_reach) {
            offer(pick, distance + reach_of_an_end);
        }
        for (const double end : {0.0, 1.0}) {
            const double distance = (sight.camera.project(reading.ink.at(end)) - pixel).norm();
            if (distance < reach_of_an_end)
                offer({stroke, end, reading.ink.at(end)}, distance - (end == favourite ? 8 : 0));
        }
    }
    return best;
}

}  // namespace cueline::studio
