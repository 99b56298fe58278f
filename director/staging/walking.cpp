#include "director/staging/walking.h"

#include <fmt/format.h>

#include "director/staging/clips.h"
#include "director/staging/standing_places.h"
#include "director/state/bans.h"
#include "director/traffic/swerve.h"
#include "motionlib/generators/prop_work.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

using scene::Curve;
using scene::Mark;

constexpr double widest_detour = 2.5;  // metres; whoever is farther from a way has no bearing on it

std::optional<ActionId> asked_gait(const Performer& who) {
    const bool is_a_gait =
        who.root.drawn == nullptr && who.stage[who.root.action].motion.generator == scene::Generator::gait;
    return is_a_gait ? who.root.action : who.root.manner.gait;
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
        return std::pair(!who.world.ground(Doors::as_they_are).is_clear(side.at),
                         3 * (side.at - who.now.mark.at).norm() + (side.at - bound_for).norm());
    });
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
    return who.now.perch && !who.stage[who.now.posture].on_seat ? foot_of_perch(who).at : who.now.mark.at;
}

void get_ready_to_walk(Performer& who, bool is_the_call) {
    who.stand_up();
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
    who.start({.skill = prop.kind->is("rungs") ? climb_ladder(who.body, foot, who.now.mark, reach, false)
                                               : climb(who.body, who.now.mark, foot),
               .step = step,
               .prop = id});
    who.now.mark = foot;
    who.world.vacate(who.actor);
}

Curve round_others(const Performer& who, const Curve& drawn, const WorldState::Fences& fences) {
    const WorldState& world = who.world;
    const planner::Ground& ground = world.ground(Doors::as_they_are, fences);
    Curve way = drawn;
    std::vector<scene::Block> in_the_way;
    bool stuck = false;
    for (const ActorId other : world.actors.ids()) {
        const ActorState& them = world.actors[other];
        if (other == who.actor || (them.mark.at - way.front()).norm() > way.length() + 3 ||
            !who.show.is_about(other))
            continue;
        const scene::CastMember& member = who.stage[other];
        const double room = PersonalSpace::passing * (who.body.stature + member.scale()) / 2;
        for (const scene::Part part : {scene::Part::hips, scene::Part::head}) {
            const Vec3 place = them.mark.to_world(scene::level(member.place_of(part, them.posture)));
            const auto [share, distance] = way.nearest(place, widest_detour);
            const bool at_an_end = std::min((place - way.front()).norm(), (place - way.back()).norm()) < room;
            if (at_an_end &&
                (who.show.roster[other].paths_left > 0 || (place - way.front()).norm() < 0.85 * room))
                continue;
            if (distance > widest_detour) continue;
            in_the_way.push_back({{place}, {0.38 * member.scale(), 1.5, 0.38 * member.scale()}});
            if (distance > 0.9 * room || (at_an_end && world.set().empty())) continue;
            const Curve round = swerved(way, share, place, room, side_of(way, share, place));
            stuck |= at_an_end || !ground.is_clear(round);
            way = round;
        }
    }
    if (!stuck && (world.set().empty() ||
                   planner::Ground(world.set(), in_the_way, PersonalSpace::from_walls - 0.04).is_clear(way)))
        return way;
    std::ranges::copy(world.ground(Doors::as_they_are).solids(), std::back_inserter(in_the_way));
    std::ranges::copy(world.solids(fences), std::back_inserter(in_the_way));
    return planner::Ground(world.set(), in_the_way, PersonalSpace::from_walls).bent(drawn).value_or(drawn);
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
    if (crawls) get_on_all_fours(who, step, lap.curve);
    who.add_lap({.step = step, .to = 1}, lap,
                crawls ? scene::yaw_of(lap.curve.direction(1, 0.2)) : end_facing);
    if (!crawls) return;
    who.change_posture(step, scene::standing);
    if (const double angle = scene::wrapped(end_facing - who.now.mark.facing); std::abs(angle) > 1e-3)
        who.pivot(step, angle);
}

bool walk_to(Performer& who, const Mark& mark, const std::string& because, bool is_the_call) {
    const auto step = [&](ActionId action, scene::Limbs limbs) {
        return is_the_call ? who.add_step_as(action, limbs) : who.insert_step(action, limbs, because);
    };
    if ((mark.at - who.now.mark.at).norm() < same_place) {
        const double angle = scene::wrapped(mark.facing - who.now.mark.facing);
        if (std::abs(angle) < 1e-3) return true;
        who.stand_up();
        who.pivot(step(who.serving(scene::Need::facing), scene::both_legs), angle);
        return true;
    }
    const std::optional<Curve> way = who.ground(Doors::as_they_are).way(place_on_the_floor(who), mark.at);
    if (!way || (!is_the_call && who.is_forbidden(who.serving(scene::Need::travelling)))) return false;
    std::optional<Stride> stride = own_stride(who);
    if (!stride) return false;
    get_ready_to_walk(who);
    Curve& round = stride->lap.curve = round_others(who, *way, fences_for(who.show, who.actor));
    if (who.root.drawn == nullptr && who.root.actor == who.actor && ask_for_room(who, round))
        round = round_others(who, *way, fences_for(who.show, who.actor));
    travel(who, step(stride->action, limbs_for(stride->lap)), stride->lap, mark.facing);
    return true;
}

}  // namespace cueline::director
