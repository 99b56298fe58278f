// The generators that decide where to go.
#include "director/staging/travel/destinations.h"

#include <random>

#include <fmt/format.h>

#include "director/staging/generators.h"
#include "director/staging/planning/goal_planning.h"
#include "director/staging/travel/standing_people.h"
#include "director/staging/travel/walking.h"
#include "director/state/bans.h"
#include "director/state/situation.h"
#include "scene/polygon.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

using grammar::Bearing;
using grammar::Objection;
using grammar::Relation;
using scene::Mark;

constexpr double standing_off = 0.45;  // metres from a prop's edge

/// A grid over the room, the middle being cheapest; or just outside it.
std::vector<Spot> spots_of_a_room(const Performer& who, const scene::Room& room, bool inside) {
    constexpr int lines = 14;
    const Eigen::AlignedBox2d box = scene::bounds_of(room.outline);
    const scene::Vec2 size = box.sizes().array() + (inside ? 0 : 2.4);
    std::vector<Spot> spots;
    for (int x = 0; x <= lines; ++x) {
        for (int z = 0; z <= lines; ++z) {
            const scene::Vec2 offset = size.cwiseProduct(scene::Vec2(x, z) / lines - scene::Vec2(0.5, 0.5));
            const Vec3 place = scene::raised(box.center() + offset, room.elevation);
            if (scene::encloses(room.outline, place) == inside)
                spots.push_back({arriving_at(who, place), inside ? 2 * offset.norm() : 0});
        }
    }
    return spots;
}

/// All round its edge, and facing it. The middle of a side is cheapest.
std::vector<Spot> spots_by_a_prop(const Performer& who, PropId prop, Relation relation) {
    const scene::StagedProp& staged = who.stage[prop];
    const Mark& mark = who.world.pose(prop).mark;
    const bool has_a_front = !staged.kind->is("all-round") && !staged.kind->is("opening");
    const Vec3 front = has_a_front ? Vec3::UnitZ()
                                   : scene::level(mark.to_local(who.now.mark.at))
                                         .cwiseQuotient(staged.size + Vec3::Ones())
                                         .normalized()
                                         .eval();
    std::vector<scene::Block> walls;
    std::ranges::copy_if(who.world.set().walls, std::back_inserter(walls), [&](const scene::Block& wall) {
        return wall.offset_on_plan(mark.at).norm() < staged.size.norm() + 2;
    });
    std::vector<Spot> spots;
    for (int side = 0; side < 4; ++side) {
        const Vec3 out = scene::ahead(side * scene::pi / 2);
        const Vec3 along = scene::ahead((side + 1) * scene::pi / 2);
        const double frontness = out.dot(front);
        const double wrongness = relation == Relation::in_front                ? 1 - frontness
                                 : relation == Relation::behind                ? 1 + frontness
                                 : relation == Relation::beside && has_a_front ? std::abs(frontness)
                                                                               : 0;
        for (const double gap : {standing_off, 0.8, 1.1, 1.7}) {
            for (const double share : {0.0, -0.25, 0.25, -0.5, 0.5}) {
                const double aside = share * (along.cwiseAbs().dot(staged.size) + 0.2);
                const Vec3 place =
                    mark.to_world(out * (out.cwiseAbs().dot(staged.size) / 2 + gap) + along * aside);
                const scene::Curve sight(
                    {place, mark.to_world(out * (out.cwiseAbs().dot(staged.size) / 2 + 0.1))});
                const auto hides_it = [&](const scene::Block& wall) {
                    return std::ranges::any_of(sight.samples(0.08), [&](const Vec3& point) {
                        return wall.distance({point.x(), who.now.mark.at.y() + 1, point.z()}) == 0;
                    });
                };
                if (std::ranges::none_of(walls, hides_it))
                    spots.push_back({{place, mark.facing + side * scene::pi / 2 + scene::pi},
                                     6 * gap + 1.5 * std::abs(aside) + 40 * wrongness});
            }
        }
    }
    return spots;
}

std::vector<Spot> spots_by_an_actor(const Performer& who, ActorId other, Relation relation) {
    const Mark& theirs = who.world.actors[other].mark;
    std::vector<Spot> spots = rings_round(who, theirs.at, {PersonalSpace::talking, 1.25, 1.55}, 2);
    for (Spot& spot : spots) {
        const double frontness = theirs.to_local(spot.mark.at).normalized().z();
        spot.cost += relation == Relation::in_front ? -20 * frontness
                     : relation == Relation::behind ? 20 * frontness
                     : relation == Relation::beside ? 20 * std::abs(frontness)
                                                    : -0.5 * frontness;
        if (relation == Relation::beside) spot.mark.facing = theirs.facing;
    }
    return spots;
}

/// Past the goal, between it and another, so many metres from it, or so many toward it.
std::vector<Spot> spots_measured_from(const Performer& who, Entity goal) {
    constexpr double well_past = 1.5;  // metres
    const Situation world(who.show);
    const Manner& manner = who.call.manner;
    const Vec3 middle = world.place_of(goal);
    const Vec3 way = scene::level(middle - who.now.mark.at);
    const Vec3 ahead = way.norm() < same_place ? who.way_of(Bearing::forward) : way.normalized();
    const double gap = world.gap(entity_of(who.actor), goal);
    const double radius = way.norm() - gap;
    const double metres = manner.metres.value_or(well_past);
    if (manner.relation == Relation::from) return rings_round(who, middle, {radius + metres}, 0);
    if (manner.relation != Relation::past && manner.relation != Relation::between &&
        manner.relation != Relation::away && metres > gap - standing_off)
        return spots_for(who, goal, manner.relation);
    const Vec3 place = manner.relation == Relation::between
                           ? Vec3((middle + world.place_of(*who.call.reference)) / 2)
                       : manner.relation == Relation::past ? Vec3(middle + (radius + metres) * ahead)
                       : manner.relation == Relation::away ? Vec3(who.now.mark.at - metres * ahead)
                                                           : Vec3(who.now.mark.at + metres * ahead);
    std::vector<Spot> spots = rings_round(who, place, {0.4, 0.8, 1.3}, 8);
    spots.insert(spots.begin(), {{place}});
    for (Spot& spot : spots) spot.mark = arriving_at(who, spot.mark.at);
    return spots;
}

/// The straight way, as far as it is clear.
scene::Curve way_toward(const Performer& who, const Vec3& from, const Vec3& to) {
    const planner::Ground ground = who.ground(Doors::as_they_are);
    std::vector<Vec3> points = scene::Curve({from, to}).samples(0.05);
    for (std::size_t i = 1; i < points.size(); ++i) {
        points[i].y() = who.world.set().floor_at({points[i].x(), points[i - 1].y(), points[i].z()});
        if (ground.is_clear(points[i]) || (i < 6 && !ground.is_clear(from))) continue;
        if (i < 4) throw Objection{"Something is in my way."};
        who.warn(scene::Code::collides,
                 fmt::format("stops after {:.1f} m, as something is in the way", 0.05 * double(i - 1)));
        points.resize(i);
    }
    return scene::Curve(points);
}

/// What is called a threat; failing that, the nearest other actor; failing that, where the actor now is.
Entity threat_to(const Performer& who, const Situation& world) {
    const auto rank = [&](Entity each) {
        const scene::CastMember* member = each.actor() ? &who.stage[*each.actor()] : nullptr;
        const std::string words =
            scene::lowered(member != nullptr ? member->id + member->name + scene::listed(member->descriptions)
                                             : who.stage[*each.prop()].id + who.stage[*each.prop()].name);
        const bool is_called_so =
            std::ranges::any_of(std::array{"threat", "enemy", "danger", "hostile"},
                                [&](const char* word) { return words.find(word) != words.npos; });
        return std::pair(each.actor() == who.actor ? 2
                         : is_called_so            ? 0
                         : member != nullptr       ? 1
                                                   : 3,
                         world.gap(entity_of(who.actor), each));
    };
    return std::ranges::min(world.everything(), {}, rank);
}

}  // namespace

void refuse_unless_able_to_travel(const Performer& who) {
    if (can_travel(who)) return;
    const ActionId plainest = who.serving(scene::Need::travelling);
    throw Objection{
        *objection_to(who.show, who.actor, {.action = plainest, .bearing = who.root.manner.bearing})};
}

std::optional<Stride> stride_without_turning(const Performer& who, const Stride& stride, double stance) {
    using motionlib::Gait;
    const Gait gait = std::abs(stance) > 2.4   ? Gait::walk_backward
                      : std::abs(stance) > 0.7 ? Gait::sidestep
                                               : Gait::walk;
    if (gait == stride.lap.gait) return stride;
    const std::optional<ActionId> action = who.stage.actions->find(scene::name_of(gait));
    if (!action || objection_to(who.show, who.actor, {*action})) return std::nullopt;
    Stride changed{*action, stride.lap};
    changed.lap.gait = gait;
    return changed;
}

std::vector<Spot> rings_round(const Performer& who, const Vec3& middle, std::initializer_list<double> radii,
                              double cost) {
    std::vector<Spot> spots;
    for (const double radius : radii)
        std::ranges::copy(ring_round(who, middle, radius, cost * radius), std::back_inserter(spots));
    return spots;
}

Mark arriving_at(const Performer& who, const Vec3& place) {
    const Vec3 way = scene::level(place - who.now.mark.at);
    return {place, way.norm() < 0.1 ? who.now.mark.facing : scene::yaw_of(way)};
}

std::vector<Spot> spots_for(const Performer& who, Entity goal, Relation relation) {
    const Situation world(who.show);
    const Vec3 middle = world.place_of(goal);
    const bool is_through = goal.prop() && who.stage[*goal.prop()].kind->is("opening") &&
                            (relation == Relation::in || relation == Relation::out);
    if (is_through) return spots_by_a_prop(who, *goal.prop(), Relation::behind);
    const bool is_away = relation == Relation::away || relation == Relation::out;
    if (goal.room()) return spots_of_a_room(who, who.stage[*goal.room()], !is_away);
    if (is_away) {
        std::vector<Spot> spots = rings_round(who, who.now.mark.at, {2.5, 1.5}, 0);
        for (Spot& spot : spots) spot = {arriving_at(who, spot.mark.at), -3 * (spot.mark.at - middle).norm()};
        return spots;
    }
    std::vector<Spot> spots;
    if (const std::optional<ActorId> other = goal.actor() ? goal.actor() : world.holder_of(goal)) {
        spots = spots_by_an_actor(who, *other, relation);
        keep_those_by(who, who.world.actors[*other].mark.at, spots);
        return spots;
    }
    const Mark& mark = who.world.pose(*goal.prop()).mark;
    if (who.stage[*goal.prop()].kind->pieces.empty()) {
        spots = rings_round(who, middle, {0.6, 1.1}, 8);
        spots.insert(spots.begin(), {mark});
    } else {
        spots = spots_by_a_prop(who, *goal.prop(), relation);
    }
    keep_those_by(who, mark.at, spots);
    return spots;
}

bool arrive(Performer& who, const Mark& mark, const std::string& where) {
    refuse_unless_able_to_travel(who);
    const std::size_t steps = who.work.graph.steps.size();
    const bool is_there = go_to(who, mark, fmt::format("{} leads {}", who.source(), where), true);
    if (steps == who.work.graph.steps.size()) who.stand_by();
    return is_there;
}

std::optional<Mark> place_near(const Performer& who, const Vec3& middle) {
    std::vector<Spot> spots = rings_round(who, middle, {0.6, 1.1, 1.6, 2.4, 4.0}, 3);
    spots.insert(spots.begin(), {{middle}});
    const std::optional<Mark> mark = best_spot(who, std::move(spots));
    return mark ? std::optional(arriving_at(who, mark->at)) : std::nullopt;
}

void go(Performer& who) {
    if (!who.call.goal) throw Objection{"Where to?"};
    const Entity goal = *who.call.goal;
    const Relation relation = who.call.manner.relation;
    if (relation == Relation::round) return go_round(who);
    const bool is_a_vehicle = goal.prop() && !who.stage[*goal.prop()].kind->seats.empty();
    const ActionId climbing = who.serving(is_a_vehicle ? scene::Need::boarding : scene::Need::climbing_up);
    if (goal.prop() && (relation == Relation::on || relation == Relation::in) &&
        who.stage[*goal.prop()].kind->use(who.stage[climbing].name) != nullptr) {
        return stage_within(who.work, {.action = climbing,
                                       .asked = climbing,
                                       .uses_verb = true,
                                       .actor = who.actor,
                                       .prop = goal.prop(),
                                       .origin = who.root.origin});
    }
    if (relation == Relation::out && who.now.perch && who.now.perch->prop == goal.prop())
        return climb_down(who);

    const std::string name = who.name_of(goal);
    if (relation == Relation::on &&
        (goal.actor() || (goal.prop() && who.stage[*goal.prop()].kind->is_loose())))
        throw Objection{fmt::format("I can't get on {}.", name)};
    const std::vector<Spot> spots = who.call.manner.metres || relation > Relation::round
                                        ? spots_measured_from(who, goal)
                                        : spots_for(who, goal, relation);
    const std::optional<Mark> mark = best_spot(who, spots);
    if (!mark) {
        const auto is_allowed = [&](const Spot& spot) {
            return may_stand(who.show, who.actor, spot.mark.at);
        };
        throw Objection{!spots.empty() && std::ranges::none_of(spots, is_allowed)
                            ? fmt::format("I have been told to keep away from {}.", name)
                            : fmt::format("I can't find a way to {}.", name)};
    }
    arrive(who, *mark, "to " + name);
}

/// So far, in one of the actor's own directions. A short way, or backward, is gone without turning.
void move(Performer& who) {
    refuse_unless_able_to_travel(who);
    const Manner& manner = who.call.manner;
    if (manner.course.shape != grammar::Course::Shape::straight) return follow_course(who);
    Stride stride = *own_stride(who);
    const bool is_sideways = stride.lap.gait == motionlib::Gait::sidestep;
    const Bearing bearing = manner.bearing.value_or(is_sideways ? Bearing::left : Bearing::forward);
    const double metres =
        manner.metres.value_or(manner.seconds ? *manner.seconds * cruising_speed(who.body, stride.lap)
                               : bearing == Bearing::forward ? 1.5
                                                             : 1);
    const Vec3 way = scene::level(who.way_of(bearing));
    if (way.isZero()) throw Objection{"I can't go that way."};

    const Vec3 from = place_on_the_floor(who);
    Mark to = who.call.destination.value_or(Mark{from + metres * way, who.now.mark.facing});
    const bool is_plain = stride.action == who.serving(scene::Need::travelling);
    const bool keeps_facing = is_sideways || (is_plain && (bearing == Bearing::back || metres <= 1.4));
    const double stance = scene::wrapped(to.facing - scene::yaw_of(to.at - from));
    if (const std::optional<Stride> kept =
            keeps_facing ? stride_without_turning(who, stride, stance) : std::nullopt) {
        stride = *kept;
        stride.lap.stance = stance;
    } else {
        to.facing = scene::yaw_of(to.at - from) + stride.lap.stance;
    }
    who.work.result.destination = to;

    scene::Curve clear = way_toward(who, from, to.at);
    get_ready_to_walk(who);
    if ((who.now.mark.at - from).norm() > same_place) clear = way_toward(who, who.now.mark.at, clear.back());
    stride.lap.curve = short_of_people(who, clear);
    if (const scene::Curve round = past_people(who, stride.lap.curve, stride.lap.gait);
        who.world.doors_on(round).size() == who.world.doors_on(clear).size()) {
        stride.lap.curve = round;
    } else {
        arrive(who, {round.back(), to.facing}, "round those in the way");
        return;
    }
    travel(who, who.add_step_as(stride.action, limbs_for(stride.lap)), stride.lap, to.facing);
}

void take_cover(Performer& who) {
    const Situation world(who.show);
    const Entity threat = who.call.reference ? *who.call.reference : threat_to(who, world);
    const std::optional<Entity>& named = who.call.goal;
    std::vector<Spot> spots;
    for (const Entity shield : named ? std::vector{*named} : world.everything()) {
        if (shield == threat || shield.room()) continue;
        if (!named && (shield.actor() || who.stage[*shield.prop()].size.minCoeff() < 0.5)) continue;
        const Vec3 middle = world.place_of(shield);
        const Vec3 away = scene::level(middle - world.place_of(threat)).normalized();
        const scene::Block bounds = shield.prop() ? who.world.bounds(*shield.prop()) : scene::Block{{middle}};
        for (int i = 1; i < 60; ++i) {
            const Vec3 place = middle + 0.1 * i * away;
            if (const double gap = bounds.offset_on_plan(place).norm(); gap > 0.55 && gap < 1.6)
                spots.push_back({{place, scene::yaw_of(-away)}, 10 * gap});
        }
    }
    const std::optional<Mark> mark = best_spot(who, std::move(spots));
    if (!mark) throw Objection{"There is no room to take cover there."};
    const ActionId hiding = who.serving(scene::Need::hiding);
    if (arrive(who, *mark, "to cover from " + who.name_of(threat)))
        stage_within(who.work,
                     {.action = hiding, .asked = hiding, .actor = who.actor, .origin = who.root.origin});
}

void wander(Performer& who) {
    refuse_unless_able_to_travel(who);
    const Situation world(who.show);
    std::mt19937_64 random(who.call.seed);
    const double until = who.world.clocks[who.actor] + who.call.manner.seconds.value_or(0);
    do {
        const std::optional<RoomId> room = world.room_of(entity_of(who.actor));
        std::vector<Spot> spots = rings_round(who, who.now.mark.at, {1.6, 2.4, 3.2}, 0);
        for (Spot& spot : spots) spot = {arriving_at(who, spot.mark.at), double(random() % 1000) / 200};

        // Nobody loiters in a tight place, or where others have to stand.
        std::vector<Entity> around = world.everything();
        std::erase_if(around, [&](Entity each) { return world.gap(entity_of(who.actor), each) > 4.5; });
        std::erase_if(spots, [&](const Spot& spot) {
            const auto is_close = [&](Entity each) {
                const Vec3 gap = each.prop() ? who.world.bounds(*each.prop()).offset_on_plan(spot.mark.at)
                                             : Vec3(world.place_of(each) - spot.mark.at);
                return each.actor() != who.actor && gap.norm() < PersonalSpace::talking;
            };
            return (room && !scene::encloses(who.stage[*room].outline, spot.mark.at)) ||
                   std::ranges::any_of(around, is_close) ||
                   !is_free_of_people(who, scene::Curve({who.now.mark.at, spot.mark.at}));
        });
        const std::optional<Mark> mark = best_spot(who, std::move(spots));
        if (!mark || !walk_to(who, *mark, "wandering starts on foot", true)) return who.stand_by();
    } while (who.world.clocks[who.actor] < until);
}

void make_way(Performer& who) {
    const std::optional<Mark> mark = can_travel(who) ? place_near(who, who.now.mark.at) : std::nullopt;
    if (mark) arrive(who, *mark, "out of the way");
}

}  // namespace cueline::director
