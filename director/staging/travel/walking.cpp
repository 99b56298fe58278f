#include "director/staging/travel/walking.h"

#include <utility>

#include <fmt/format.h>

#include "director/staging/clips.h"
#include "director/staging/planning/goal_planning.h"
#include "director/staging/props/doors.h"
#include "director/staging/props/seats.h"
#include "director/staging/travel/crawling.h"
#include "director/staging/travel/momentum.h"
#include "director/staging/travel/standing_people.h"
#include "director/state/bans.h"
#include "motionlib/generators/prop_work.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

using scene::Curve;
using scene::Mark;

// Metres along a way.
constexpr double before_a_door = 1.1;  // at which it is left for the handle
constexpr double after_a_door = 1.2;   // at which it is joined again

std::optional<ActionId> asked_gait(const Performer& who) {
    const bool is_a_gait =
        who.root.drawn == nullptr && who.stage[who.root.action].motion.generator == scene::Generator::gait;
    if (is_a_gait || who.root.manner.gait) return is_a_gait ? who.root.action : who.root.manner.gait;
    const scene::Action::Motion& asked = who.stage[who.root.action].motion;
    return asked.generator == scene::Generator::follow ? who.stage.actions->find(asked.gait)
                                                       : gait_of_the_run(who);
}

std::optional<std::string> objection_to_gait(const Performer& who, ActionId gait) {
    return objection_to(who.show, who.actor, {.action = gait, .bearing = who.root.manner.bearing});
}

std::optional<ActionId> permitted_gait(const Performer& who) {
    const ActionId own = who.show.setup.actors[who.actor].character.gait;
    const ActionId plainest = who.serving(scene::Need::travelling);
    for (const ActionId gait : {asked_gait(who).value_or(own), own, plainest}) {
        if (!objection_to_gait(who, gait)) return gait;
    }
    // What was drawn is kept, and so is the walk that it needs.
    return who.root.drawn != nullptr ? std::optional(plainest) : std::nullopt;
}

Mark foot_of_perch(const Performer& who) {
    const ActorState::Perch& perch = *who.now.perch;
    const scene::StagedProp& prop = who.stage[perch.prop];
    if (prop.kind->is("rungs")) return perch.foot.value_or(who.now.mark);

    // Off the side that is clear, and most nearly the way that the actor is to go.
    const ActionCall& root = who.root;
    const Vec3 bound_for = root.drawn != nullptr ? root.drawn->curve.back()
                           : root.prop           ? who.world.pose(*root.prop).mark.at
                                                 : root.aim.value_or(who.now.mark.at);
    const Mark& base = who.world.pose(perch.prop).mark;
    const Vec3 local = base.to_local(who.now.mark.at);
    std::vector<Mark> sides;
    for (int i = 0; i < 4; ++i) {
        const Vec3 out = scene::ahead(i * scene::pi / 2);
        Vec3 at = base.to_world(local + out * (out.cwiseAbs().dot(prop.size) / 2 - out.dot(local) + 0.42));
        at.y() = who.world.set().floor_at({at.x(), base.at.y(), at.z()});
        sides.push_back({at, base.facing + i * scene::pi / 2});
    }
    return std::ranges::min(sides, {}, [&](const Mark& side) {
        return std::pair(!who.world.ground().is_clear(side.at),
                         3 * (side.at - who.now.mark.at).norm() + (side.at - bound_for).norm());
    });
}

/// A way is found as if doors were open, so one that turns back in a doorway has not been kept off the leaf.
bool touches_a_shut_door(const Performer& who, const Curve& way) {
    constexpr double radius = PersonalSpace::trunk_radius;
    bool touches = false;
    who.world.ground().each_solid(scene::box_round(way.points(), radius), [&](const scene::Solid& solid) {
        if (!solid.is_shut_leaf) return;
        touches |= solid.offset_on_plan(way.at(way.nearest(solid.block.base.at).share)).norm() < radius;
    });
    return touches;
}

}  // namespace

Stride stride_in(const Performer& who, ActionId action) {
    const scene::Action::Motion& motion = who.stage[action].motion;
    Stride stride{action,
                  {.gait = scene::named<motionlib::Gait>(motion.gait).value_or(motionlib::Gait::walk),
                   .speed = motion.speed}};
    if (const auto clip = motion.clip.empty() ? nullptr : find_clip(who, action, motion.clip))
        take_stride_of(*clip, stride.lap);
    return stride;
}

bool can_travel(const Performer& who) {
    return permitted_gait(who).has_value();
}

std::optional<Stride> own_stride(const Performer& who) {
    const std::optional<ActionId> gait = permitted_gait(who);
    if (!gait) return std::nullopt;
    if (const std::optional<ActionId> asked = asked_gait(who);
        asked && gait != asked && who.actor == who.root.actor) {
        who.warn(scene::Code::done_otherwise,
                 fmt::format("is done at a {}, as {} says: {}", scene::spoken(who.stage[*gait].name),
                             who.name(), *objection_to_gait(who, *asked)));
    }
    Stride stride = stride_in(who, *gait);
    stride.lap.speed *= who.show.setup.actors[who.actor].character.speed;
    if (who.root.drawn != nullptr) return stride;
    stride.lap.speed *=
        who.root.manner.speed.value_or(who.stage[who.root.action].motion.generator == scene::Generator::gait
                                           ? 1
                                           : who.stage[who.root.action].motion.speed);
    stride.lap.energy = who.energy();
    return stride;
}

Vec3 place_on_the_floor(const Performer& who) {
    if (is_in_a_nook(who)) return who.now.nook->way_in.front();
    if (!who.now.perch) return who.now.mark.at;
    return who.stage[who.now.posture].on_seat ? who.now.perch->foot.value_or(who.now.mark).at
                                              : foot_of_perch(who).at;
}

void get_ready_to_walk(Performer& who, bool is_the_call) {
    who.stand_up();
    if (is_in_a_nook(who)) leave_nook(who);
    if (!who.now.perch) return;
    const PropId id = who.now.perch->prop;
    const scene::StagedProp& prop = who.stage[id];
    const Mark foot = foot_of_perch(who);
    const ActionId action = who.serving(scene::Need::climbing_down);
    const StepId step =
        is_the_call ? who.add_step_as(action, scene::all_but_the_head)
                    : who.insert_step(action, scene::all_but_the_head, who.source() + " starts on the floor");
    who.step(step).target = prop.id;
    if (const double angle = scene::wrapped(foot.facing - who.now.mark.facing); std::abs(angle) > 1e-3)
        who.pivot(step, angle);
    const double reach = scene::level(who.world.pose(id).mark.at - foot.at).norm();
    const Mark top = std::exchange(who.now.mark, foot);
    who.start({.skill = prop.kind->is("rungs") ? climb_ladder(who.body, foot, top, reach, false)
                                               : climb(who.body, top, foot),
               .step = step,
               .prop = id});
    who.world.vacate(who.actor);
}

std::optional<Curve> way_with_room(const Performer& who, planner::Ground ground, motionlib::Gait gait,
                                   const std::function<std::optional<Curve>(const planner::Ground&)>& find) {
    const planner::Girth own = ground.girth = who.girth(gait);
    if (std::optional<Curve> way = find(ground)) return way;
    const planner::Girth usual;
    if (own.radius <= usual.radius && own.height <= usual.height) return std::nullopt;
    ground.girth = {usual.radius, std::min(own.height, usual.height)};
    std::optional<Curve> way = find(ground);
    if (way)
        who.warn(scene::Code::collides,
                 fmt::format("has a way that is too tight for {}, who squeezes through", who.name()));
    return way;
}

bool walk_through_doors(Performer& who, const Curve& way,
                        const std::function<std::string(PropId door)>& because,
                        const std::function<void(const Stretch&)>& walk) {
    double done = 0;
    std::vector<Vec3> lead_in;  // from where the actor is, if they have left the way
    const auto walk_until = [&](double share, const std::optional<Mark>& door_place) {
        std::vector<Vec3> points = lead_in;
        const Curve rest = way.slice(done, share);
        if (share > done || points.empty())
            points.insert(points.end(), rest.points().begin(), rest.points().end());
        if (share <= done && !door_place) points.push_back(way.back());
        if (door_place) points.push_back(door_place->at);
        Stretch stretch{Curve(points), done, std::max(done, share)};
        if (door_place || !lead_in.empty() || touches_a_shut_door(who, stretch.way))
            stretch.way = who.ground(Doors::as_they_are).bent(stretch.way).value_or(stretch.way);
        if (door_place) stretch.facing = door_place->facing;
        if (!door_place || stretch.way.length() > 0.3) walk(stretch);
    };
    for (const auto& [share, door] : who.world.doors_on(way)) {
        if (who.world.pose(door).is(scene::open_state)) continue;
        const Mark& doorway = who.world.pose(door).mark;
        const double side = std::copysign(1.0, doorway.to_local(way.at(share - 0.01 / way.length())).z());
        const double near = share - before_a_door / way.length();
        if (opens_by_hand(who, door)) {
            walk_until(near, make_room_to_open(who, door, doorway.to_world({0, 0, side})));
            open_by_hand(who, door, because(door));
        } else {
            if (near > done) walk_until(near, Mark{way.at(near), scene::yaw_of(way.direction(near, 0.2))});
            bring_about(who, door, scene::open_state, because(door));
        }
        if (!who.world.pose(door).is(scene::open_state)) return false;
        get_ready_to_walk(who);
        lead_in = {who.now.mark.at};
        if (side * doorway.to_local(who.now.mark.at).z() > 0) {
            for (const double out : {0.7, -0.3}) lead_in.push_back(doorway.to_world({0, 0, side * out}));
        }
        done = std::min(1.0, share + after_a_door / way.length());
    }
    walk_until(1, std::nullopt);
    return true;
}

scene::Limbs limbs_for(const motionlib::Lap& lap) {
    return lap.gait == motionlib::Gait::crawl ? scene::all_but_the_head : scene::both_legs;
}

void get_on_all_fours(Performer& who, StepId step, const Curve& way) {
    who.face(step, way.at(who.body.scale / std::max(way.length(), same_place)), scene::radians(10));
    who.change_posture(step, motionlib::crawling_posture().id);
}

void travel(Performer& who, StepId step, const motionlib::Lap& lap, double end_facing) {
    const bool crawls = lap.gait == motionlib::Gait::crawl;
    if (!crawls) {
        who.add_lap({.step = step, .to = 1}, lap, end_facing);
        return;
    }
    const double share = share_to_crawl(who, lap.curve);
    motionlib::Lap part = lap;
    part.curve = with_room_to_crawl(who, lap.curve.slice(0, share));
    get_on_all_fours(who, step, part.curve);
    who.add_lap({.step = step, .to = share}, part, scene::yaw_of(part.curve.direction(1, 0.2)));
    who.change_posture(step, scene::standing);
    if (share < 1) {
        who.add_lap({.step = step, .from = share, .to = 1}, {.curve = lap.curve.slice(share, 1)}, end_facing);
    } else if (const double angle = scene::wrapped(end_facing - who.now.mark.facing);
               std::abs(angle) > 1e-3) {
        who.pivot(step, angle);
    }
}

bool walk_to(Performer& who, const Mark& mark, const std::string& because, bool is_the_call) {
    const auto step = [&](ActionId action, scene::Limbs limbs) {
        return is_the_call ? who.add_step_as(action, limbs) : who.insert_step(action, limbs, because);
    };
    if ((mark.at - who.now.mark.at).norm() < same_place &&
        (mark.at - place_on_the_floor(who)).norm() < same_place) {
        const double angle = scene::wrapped(mark.facing - who.now.mark.facing);
        if (std::abs(angle) < 1e-3) return true;
        who.stand_up();
        who.pivot(step(who.serving(scene::Need::facing), scene::both_legs), angle);
        return true;
    }
    const std::optional<ActionId> gait = permitted_gait(who);
    if (!gait || (!is_the_call && who.is_forbidden(who.serving(scene::Need::travelling)))) return false;
    const auto way_from = [&](const Vec3& from) {
        return way_with_room(who, who.ground(Doors::opened_by_hand), stride_in(who, *gait).lap.gait,
                             [&](const planner::Ground& ground) { return ground.way(from, mark.at); });
    };
    std::optional<Curve> way = way_from(place_on_the_floor(who));
    if (!way) return false;
    Stride stride = *own_stride(who);
    get_ready_to_walk(who);
    if ((way->front() - who.now.mark.at).norm() > same_place) way = way_from(who.now.mark.at);
    return way && walk_through_doors(
                      who, past_people(who, *way, stride.lap.gait), [&](PropId) { return because; },
                      [&](const Stretch& stretch) {
                          stride.lap.curve = stretch.way;
                          const scene::Limbs limbs = limbs_for(stride.lap);
                          travel(who,
                                 stretch.facing ? who.insert_step(stride.action, limbs, because)
                                                : step(stride.action, limbs),
                                 stride.lap, stretch.facing.value_or(mark.facing));
                      });
}

}  // namespace cueline::director
