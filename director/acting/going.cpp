// Commands that take the actor somewhere.
#include <random>

#include <fmt/format.h>

#include "director/acting/bans.h"
#include "director/acting/commands.h"
#include "director/errands.h"
#include "director/instruction.h"
#include "director/spots.h"
#include "scene/polygon.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

using grammar::Bearing;
using grammar::Objection;
using grammar::Relation;
using scene::Mark;
using Sort = Entity::Sort;

constexpr double standing_off = 0.45;  // metres from a prop's edge
constexpr double talking_distance = 0.95;

void add(std::vector<Spot>& spots, const std::vector<Spot>& more) {
    spots.insert(spots.end(), more.begin(), more.end());
}

/// Facing on, as one does who has just walked there.
Mark arriving_at(const Performer& who, const Vec3& place) {
    const Vec3 way = scene::level(place - who.now.mark.at);
    return {place, way.norm() < 0.1 ? who.now.mark.facing : scene::yaw_of(way)};
}

/// A grid over the room, the middle being cheapest; or just outside it.
std::vector<Spot> spots_of_a_room(const Performer& who, const scene::Room& room, bool inside) {
    constexpr int lines = 14;
    Eigen::AlignedBox2d box;
    for (const scene::Vec2& corner : room.outline) box.extend(corner);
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
std::vector<Spot> spots_by_a_prop(const Performer& who, std::size_t prop, Relation relation) {
    const scene::StagedProp& staged = who.board.world.set().props[prop];
    const Mark& mark = who.board.world.props()[prop].mark;
    const bool has_a_front = !staged.kind->is("all-round") && !staged.kind->is("opening");
    const Vec3 front = has_a_front ? Vec3::UnitZ()
                                   : scene::level(mark.to_local(who.now.mark.at))
                                         .cwiseQuotient(staged.size + Vec3::Ones())
                                         .normalized()
                                         .eval();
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
                if (std::ranges::none_of(who.board.world.set().walls, hides_it))
                    spots.push_back({{place, mark.facing + side * scene::pi / 2 + scene::pi},
                                     6 * gap + 1.5 * std::abs(aside) + 40 * wrongness});
            }
        }
    }
    return spots;
}

std::vector<Spot> spots_for(const Assignment& task, const Performer& who, Entity goal) {
    const Relation relation = task.command.relation;
    const Vec3 middle = task.world.place_of(goal);
    std::vector<Spot> spots;
    if (goal.is(Sort::room))
        return spots_of_a_room(who, task.board.world.set().rooms[goal.number],
                               relation != Relation::out && relation != Relation::away);
    if (relation == Relation::away || relation == Relation::out) {
        for (const double radius : {2.5, 1.5}) add(spots, ring_round(who, who.now.mark.at, radius, 0));
        for (Spot& spot : spots) spot = {arriving_at(who, spot.mark.at), -3 * (spot.mark.at - middle).norm()};
    } else if (goal.is(Sort::actor) || task.world.holder_of(goal.number)) {
        const Mark& theirs =
            task.board.players[goal.is(Sort::actor) ? goal.number : *task.world.holder_of(goal.number)]
                .now.mark;
        for (const double radius : {talking_distance, 1.25, 1.55})
            add(spots, ring_round(who, middle, radius, 2 * radius));
        for (Spot& spot : spots) {
            const double frontness = theirs.to_local(spot.mark.at).normalized().z();
            spot.cost += relation == Relation::in_front ? -20 * frontness
                         : relation == Relation::behind ? 20 * frontness
                         : relation == Relation::beside ? 20 * std::abs(frontness)
                                                        : -0.5 * frontness;
            if (relation == Relation::beside) spot.mark.facing = theirs.facing;
        }
    } else if (const scene::Kind& kind = *task.board.world.set().props[goal.number].kind;
               kind.pieces.empty()) {
        spots = {{task.board.world.props()[goal.number].mark}};
        for (const double radius : {0.6, 1.1}) add(spots, ring_round(who, middle, radius, 8 * radius));
    } else {
        spots = spots_by_a_prop(who, goal.number,
                                kind.is("opening") && relation == Relation::in ? Relation::behind : relation);
    }
    return spots;
}

Performer set_out(const Assignment& task, std::optional<Entity> goal) {
    Improvisation draft = task.draft(task.command.gait.value_or("go"), goal);
    draft.motion.travels = true;
    return task.start(std::move(draft));
}

void arrive(Performer& who, const Mark& mark, const std::string& where) {
    const std::size_t steps = who.board.records.size();
    go_to(who, mark, fmt::format("{} leads {}", who.source(), where), true);
    if (steps == who.board.records.size()) stand_by(who);
}

void go(const Assignment& task) {
    const Entity goal = *task.resolve(task.command.goal);
    const Relation relation = task.command.relation;
    if (goal.is(Sort::prop) && (relation == Relation::on || relation == Relation::in) &&
        task.board.world.set().props[goal.number].kind->use("climb_on") != nullptr) {
        Charge climb{{.action = "climb_on", .uses = true, .object = task.command.goal}, task.charge.origin};
        return carry_out(task.board, task.actor, climb);
    }
    Performer who = set_out(task, goal);
    if (relation == Relation::out && who.player.perch && prop_entity(who.player.perch->prop) == goal)
        return who.get_ready_to_walk();
    const std::string name = task.world.name_of(goal);
    const std::vector<Spot> spots = spots_for(task, who, goal);
    const std::optional<Mark> mark = best_spot(who, spots);
    if (!mark) {
        const auto is_allowed = [&](const Spot& spot) {
            return may_stand(task.board, task.actor, spot.mark.at);
        };
        throw Objection{std::ranges::none_of(spots, is_allowed)
                            ? fmt::format("I have been told to keep away from {}.", name)
                            : fmt::format("I can't find a way to {}.", name)};
    }
    arrive(who, *mark, "to " + name);
    const std::optional<std::size_t> step = task.board.step_of[who.serves];
    if (step && goal.is(Sort::room))
        task.board.performance.steps[*step].target = task.board.world.set().rooms[goal.number].id;
}

/// So far, in one of the actor's own directions. A short way, or backward, is gone without turning.
void move(const Assignment& task) {
    using motionlib::Gait;
    Performer who = set_out(task, {});
    const Bearing bearing =
        task.command.bearing.value_or(task.command.gait == "sidestep" ? Bearing::left : Bearing::forward);
    motionlib::Lap lap = who.lap_along({});
    const double metres =
        task.metres(task.command.seconds          ? *task.command.seconds * cruising_speed(who.body, lap)
                    : bearing == Bearing::forward ? 1.5
                                                  : 1);
    const bool keeps_facing =
        lap.gait == Gait::sidestep || (lap.gait == Gait::walk && (bearing == Bearing::back || metres <= 1.4));
    const Vec3 from = who.place_on_the_floor();
    if (!task.charge.destination)
        task.charge.destination = {from + metres * task.way_of(bearing),
                                   keeps_facing ? who.now.mark.facing : scene::yaw_of(task.way_of(bearing))};
    const Mark to = *task.charge.destination;

    // It stops short of what is in the way.
    const planner::Ground& ground = who.ground(World::Doors::as_they_are);
    std::vector<Vec3> points = scene::Curve({from, to.at}).samples(0.05);
    for (std::size_t i = 1; i < points.size(); ++i) {
        points[i].y() = task.board.world.set().floor_at({points[i].x(), points[i - 1].y(), points[i].z()});
        if (ground.is_clear(points[i]) || (i < 6 && !ground.is_clear(from))) continue;
        if (i < 4) throw Objection{"Something is in my way."};
        who.report(fmt::format("stops after {:.1f} m, as something is in the way", 0.05 * double(i - 1)),
                   scene::Severity::warning);
        points.resize(i);
    }
    who.get_ready_to_walk();
    lap.curve = who.round_others(scene::Curve(points), fences_for(task.board, task.actor));
    lap.stance = scene::wrapped(to.facing - scene::yaw_of(to.at - from));
    if (keeps_facing)
        lap.gait = std::abs(lap.stance) > 2.4   ? Gait::walk_backward
                   : std::abs(lap.stance) > 0.7 ? Gait::sidestep
                                                : Gait::walk;
    who.travel(who.drawn_step(both_legs), lap, to.facing);
}

void jump(const Assignment& task) {
    task.check(task.command.action);
    const grammar::Command& command = task.command;
    const bool flips = command.action == "flip";
    Improvisation draft = task.draft(command.action);
    const Vec3 from = draft.figure.mark.at;
    const double scale = task.player.body->scale;
    const double metres = task.metres(command.bearing && !flips ? scale : 0);
    if (metres > 3 * scale) throw Objection{"I can't jump that far."};
    const Vec3 way = task.way_of(command.bearing.value_or(Bearing::forward));
    if (metres > 0) draft.result.mark = {from + metres * way, scene::yaw_of(way)};
    const Vec3 top = (from + draft.result.mark.at) / 2 + Vec3::UnitY() * scale * (flips ? 0.8 : 0.3) *
                                                             motionlib::vigour(command.energy.value_or(0.5));
    draft.motion.curve = scene::Curve({from, top, draft.result.mark.at});
    draft.motion.travels = draft.motion.flies = true;
    draft.motion.angle = !flips ? 0 : 2 * scene::pi * (command.bearing == Bearing::back ? -1 : 1);
    instruct(task.board, task.actor, task.start(std::move(draft)).serves);
}

/// What is called a threat; failing that, the nearest other actor; failing that, where the actor now is.
Entity threat_to(const Assignment& task) {
    const scene::Stage& stage = task.board.performance.stage;
    const auto rank = [&](Entity each) {
        const std::string words = scene::lowered(
            each.is(Sort::prop) ? stage.set.props[each.number].id + stage.set.props[each.number].name
                                : stage.cast[each.number].id + stage.cast[each.number].name +
                                      scene::listed(stage.cast[each.number].descriptions));
        const bool is_called_so =
            std::ranges::any_of(std::array{"threat", "enemy", "danger", "hostile"},
                                [&](const char* word) { return words.find(word) != words.npos; });
        return std::pair(each == actor_entity(task.actor) ? 2
                         : is_called_so                   ? 0
                         : each.is(Sort::actor)           ? 1
                                                          : 3,
                         task.world.gap(actor_entity(task.actor), each));
    };
    return std::ranges::min(task.world.everything(), {}, rank);
}

void take_cover(const Assignment& task) {
    const Entity threat = task.command.from ? *task.resolve(task.command.from) : threat_to(task);
    const std::optional<Entity> named = task.resolve(task.command.goal);
    const std::vector<Entity> shields = named ? std::vector{*named} : task.world.everything();
    Performer who = set_out(task, named);
    std::vector<Spot> spots;
    for (const Entity shield : shields) {
        if (shield == threat || shield.is(Sort::room)) continue;
        if (!named &&
            (shield.is(Sort::actor) || task.board.world.set().props[shield.number].size.minCoeff() < 0.5))
            continue;
        const Vec3 middle = task.world.place_of(shield);
        const Vec3 away = scene::level(middle - task.world.place_of(threat)).normalized();
        const scene::Block bounds =
            shield.is(Sort::prop)
                ? task.board.world.set().props[shield.number].bounds(task.world.pose_of(shield.number))
                : scene::Block{{middle}};
        for (int i = 1; i < 60; ++i) {
            const Vec3 place = middle + 0.1 * i * away;
            if (const double gap = bounds.offset_on_plan(place).norm(); gap > 0.55 && gap < 1.6)
                spots.push_back({{place, scene::yaw_of(-away)}, 10 * gap});
        }
    }
    const std::optional<Mark> mark = best_spot(who, std::move(spots));
    if (!mark) throw Objection{"There is no room to take cover there."};
    const std::size_t failures = task.board.failures;
    arrive(who, *mark, "to cover from " + task.world.name_of(threat));
    Charge crouch{{.action = "crouch"}, task.charge.origin};
    if (failures == task.board.failures) carry_out(task.board, task.actor, crouch);
}

void wander(const Assignment& task) {
    std::mt19937_64 random(task.charge.seed);
    const double until = task.player.clock + task.command.seconds.value_or(0);
    do {
        Improvisation draft = task.draft("go");
        draft.pins = {.id = draft.pins.id, .speed = task.command.speed.value_or(0.7)};
        Performer who = task.start(std::move(draft));
        const std::optional<std::size_t> room = task.world.room_of(actor_entity(task.actor));
        std::vector<Spot> spots;
        for (const double radius : {1.6, 2.4, 3.2}) add(spots, ring_round(who, who.now.mark.at, radius, 0));
        for (Spot& spot : spots) spot = {arriving_at(who, spot.mark.at), double(random() % 1000) / 200};
        const std::vector<Entity> around = task.world.everything();
        // Nobody loiters in a tight place, or where others have to stand.
        std::erase_if(spots, [&](const Spot& spot) {
            const auto is_close = [&](Entity each) {
                return each != actor_entity(task.actor) &&
                       (each.is(Sort::prop) ? task.board.world.set()
                                                  .props[each.number]
                                                  .bounds(task.board.world.props()[each.number])
                                                  .offset_on_plan(spot.mark.at)
                                            : task.world.place_of(each) - spot.mark.at)
                               .norm() < 0.95;
            };
            return (room && !scene::encloses(task.board.world.set().rooms[*room].outline, spot.mark.at)) ||
                   std::ranges::any_of(around, is_close);
        });
        const std::optional<Mark> mark = best_spot(who, std::move(spots));
        if (!mark || !who.walk_to(*mark, "wandering starts on foot", true)) return stand_by(who);
    } while (task.player.clock < until);
}

void follow(const Assignment& task) {
    const Entity leader = *task.resolve(task.command.goal);
    const Player& them = task.board.players[leader.number];
    const auto is_ahead = [&](const Task& each) {
        const auto* work = std::get_if<LapWork>(&each.work);
        return work != nullptr && work->lap.curve.length() > 1.5 &&
               (each.id >= task.board.settled.tasks.size() || each.end > task.board.now);
    };
    if (std::ranges::none_of(them.tasks, is_ahead)) return go(task);
    Improvisation draft = task.draft("follow");
    draft.motion.travels = true;
    draft.pins.target = task.board.performance.stage.cast[leader.number].id;
    instruct(task.board, task.actor, task.start(std::move(draft)).serves);
}

}  // namespace

bool go_as_told(const Assignment& task) {
    const std::string& action = task.command.action;
    if (task.command.uses) return false;
    if (action == "go" || action == "move" || action == "wander" || action == "follow") task.check(action);
    if (action == "go") {
        go(task);
    } else if (action == "move") {
        move(task);
    } else if (action == "jump" || action == "flip") {
        jump(task);
    } else if (action == "cover") {
        take_cover(task);
    } else if (action == "wander") {
        wander(task);
    } else if (action == "follow") {
        follow(task);
    } else if (action == "leave" || action == "make_way") {
        Performer who = set_out(task, {});
        const Vec3 middle =
            action == "leave" ? task.board.performance.stage.cast[task.actor].mark.at : who.now.mark.at;
        std::vector<Spot> spots{{{middle}}};
        for (const double radius : {0.6, 1.1, 1.6, 2.4, 4.0})
            add(spots, ring_round(who, middle, radius, 3 * radius));
        if (const std::optional<Mark> mark = best_spot(who, std::move(spots)))
            arrive(who, arriving_at(who, mark->at), "out of the way");
    } else if (action == "climb_off") {
        Performer who = set_out(task, {});
        who.player.perch ? who.get_ready_to_walk() : stand_by(who);
    } else {
        return false;
    }
    return true;
}

}  // namespace cueline::director
