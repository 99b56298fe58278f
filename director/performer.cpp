#include "director/performer.h"

#include <utility>

#include <fmt/format.h>

#include "director/acting/bans.h"
#include "director/spots.h"
#include "director/vetoes.h"
#include "motionlib/skills/business.h"
#include "motionlib/skills/change_posture.h"
#include "scene/easing.h"

namespace cueline::director {
namespace {

using scene::Curve;
using scene::Mark;
using scene::Posture;

constexpr double widest_detour = 2.5;  // metres; whoever is farther from a way has no bearing on it
constexpr double passing_room = 0.55;  // metres between the middles of two actors of the standard height

Vec3 left_of(const Curve& way, double share) {
    return Vec3::UnitY().cross(way.direction(share, 0.3)).normalized();
}

}  // namespace

double turn_toward(const Mark& mark, const Vec3& place) {
    const Vec3 local = mark.to_local(place);
    return std::abs(local.x()) < 1e-6 && local.z() < 0 ? scene::pi : scene::yaw_of(local);
}

double side_of(const Curve& way, double share, const Vec3& place) {
    return left_of(way, share).dot(way.at(share) - place) > 0.02 ? 1 : -1;
}

Curve swerved(const Curve& way, double share, const Vec3& place, double room, double side) {
    const Vec3 aside = side * left_of(way, share);
    const double push = room - aside.dot(way.at(share) - place);
    const double reach = (1.1 + 1.5 * push) / way.length();
    return Curve(way.samples(0.05)).mapped([&](const Vec3& point, double at) -> Vec3 {
        const double edge = at < share ? std::max(share - reach, 0.0) : std::min(share + reach, 1.0);
        return point + aside * push * scene::ease(at, edge, std::lerp(share, edge, 0.12));
    });
}

Performer::Performer(Blackboard& board, std::size_t actor, std::size_t serves)
    : board(board),
      actor(actor),
      serves(serves),
      player(board.players[actor]),
      body(*player.body),
      now(player.now) {}

const grammar::Figure& Performer::figure() const {
    return is_drawn() ? board.performance.tree.figures[motion().figure] : board.improvisation(serves)->figure;
}

const grammar::Figure& Performer::result() const {
    return is_drawn() ? board.performance.tree.figures[*motion().result]
                      : board.improvisation(serves)->result;
}

std::string Performer::source() const {
    const Improvisation* made = board.improvisation(serves);
    return made == nullptr   ? "stroke " + stroke().id
           : made->direction ? "direction " + stroke().id
                             : fmt::format("the duty \"{}\"", made->because);
}

bool Performer::is_forbidden(std::string_view action, std::string_view target) const {
    return std::ranges::any_of(stroke().forbid,
                               [&](const scene::Veto& veto) { return covers(veto, action, target); });
}

const planner::Ground& Performer::ground(World::Doors doors) const {
    return ground_for(board, actor, doors);
}

Vec3 Performer::under_the_hips() const {
    return now.mark.to_world(
        scene::level(board.performance.stage.cast[actor].place_of(scene::Part::hips, now.posture)));
}

std::size_t Performer::drawn_step(scene::Limbs limbs, Binding by) {
    const scene::Stage& stage = board.performance.stage;
    const std::size_t number =
        inserted_step(motion().action, limbs, is_drawn() ? "" : board.improvisation(serves)->because);
    board.step_of[serves] = number;
    Step& step = board.performance.steps[number];
    step.source = stroke().id;
    step.by = by;
    if (motion().target) step.target = stage.cast[*motion().target].id;
    if (motion().prop) step.target = stage.set.props[*motion().prop].id;
    board.records[number].is_inserted = false;
    return number;
}

std::size_t Performer::inserted_step(std::string action, scene::Limbs limbs, std::string because,
                                     std::optional<std::string> target) {
    board.performance.steps.push_back({.actor = actor,
                                       .action = std::move(action),
                                       .target = std::move(target),
                                       .source = "planner",
                                       .because = std::move(because),
                                       .node = motion().node,
                                       .limbs = limbs});
    board.records.push_back({serves});
    if (board.is_live)
        board.records.back().before =
            std::make_shared<const Checkpoint>(Checkpoint{player, board.world.props(), board.world.records});
    return board.records.size() - 1;
}

void Performer::report(const std::string& why, scene::Severity severity) const {
    board.failures += severity == scene::Severity::error ? 1 : 0;
    const Improvisation* made = board.improvisation(serves);
    scene::Diagnostic diagnostic{
        severity,
        {stroke().id},
        fmt::format("{} \"{}\" {}", made != nullptr ? "direction" : "stroke", stroke().id, why)};
    if (made != nullptr && !made->direction) {
        diagnostic = {.about = {board.performance.stage.cast[actor].id},
                      .message = fmt::format("{}'s duty \"{}\" {}", name(), made->because, why)};
    }
    if (made != nullptr && std::ranges::count(board.performance.diagnostics, diagnostic.message,
                                              &scene::Diagnostic::message) > 0)
        return;
    if (motion().prop)
        diagnostic.about.insert(diagnostic.about.begin(),
                                board.performance.stage.set.props[*motion().prop].id);
    board.performance.diagnostics.push_back(std::move(diagnostic));
}

bool Performer::can_flow(const Task& before, const Task& after) const {
    const auto strides = [&](const LapWork& work, const motionlib::Jump& jump, double end) {
        const Vec3 way = scene::level(jump.to.at - jump.from.at);
        return work.lap.gait <= motionlib::Gait::sprint && work.lap.curve.length() > 0.6 * body.scale &&
               way.norm() > 0.6 * body.scale &&
               work.lap.curve.direction(end, 0.3).dot(way.normalized()) > std::cos(widest_veer);
    };
    const auto* lap_before = std::get_if<LapWork>(&before.work);
    const auto* lap_after = std::get_if<LapWork>(&after.work);
    const auto* jump_before = std::get_if<motionlib::Jump>(&before.work);
    const auto* jump_after = std::get_if<motionlib::Jump>(&after.work);
    if (lap_before && jump_after) return strides(*lap_before, *jump_after, 1);
    if (jump_before && lap_after) return jump_before->spin == 0 && strides(*lap_after, *jump_before, 0);
    return (lap_before && lap_after) || (jump_before && jump_after);
}

Task& Performer::start(Task task) {
    task.id = task.turn = board.task_count++;
    if (task.prop) {
        const std::optional<std::size_t> last =
            std::exchange(board.world.records[*task.prop].last_use, task.id);
        std::vector<std::size_t> causes = std::exchange(board.world.records[*task.prop].passes, {});
        if (last) causes.push_back(*last);
        for (const std::size_t cause : causes)
            board.orderings.push_back({Ordering::Kind::cause, cause, task.id});
    }
    const std::span<Task> batch = player.unsettled();
    const auto before = std::ranges::find(batch.rbegin(), batch.rend(), false, &Task::rides);
    if (before != batch.rend() && !task.rides) before->flows = can_flow(*before, task);
    for (const motionlib::Phase& phase : task.skill.phases) player.clock += task.rides ? 0 : phase.seconds;
    return player.tasks.emplace_back(std::move(task));
}

Task& Performer::pause(std::size_t step, double seconds) {
    return start({.skill = {.phases = {{seconds}}, .bake = [](const auto&, auto&) {}}, .step = step});
}

Task& Performer::pivot(std::size_t step, double angle) {
    const Mark before = now.mark;
    now.mark.facing += angle;
    return start({.skill = motionlib::turn(body, before, angle, energy()), .step = step});
}

void Performer::face(std::size_t step, const Vec3& place, double leeway) {
    if (const double angle = turn_toward(now.mark, place); std::abs(angle) > leeway) pivot(step, angle);
}

Task& Performer::change_posture(std::size_t step, Posture posture, std::vector<motionlib::KeyPose> keys) {
    Task task{.skill = motionlib::change_posture(body, now.mark, player.keys, keys, energy()), .step = step};
    if (player.perch) task.prop = player.perch->prop;
    if (now.posture >= Posture::seated && posture < Posture::seated && player.perch) {
        board.world.records[player.perch->prop].taken_by.reset();
        player.perch.reset();
    }
    now.posture = posture;
    player.keys = std::move(keys);
    return start(std::move(task));
}

Task& Performer::add_lap(Task task, const motionlib::Lap& lap, double end_facing) {
    // Without length, a journey would take its facings as a turn to be made in full.
    end_facing = now.mark.facing + scene::wrapped(end_facing - now.mark.facing);
    task.work = LapWork{lap, now.mark, end_facing};
    now.mark = {lap.curve.back(), end_facing};
    player.clock += 0.5 + lap.curve.length() / cruising_speed(body, lap);
    const auto doors = board.world.doors_on(lap.curve);
    Task& started = start(std::move(task));
    for (const auto& [share, door] : doors) {
        if (const auto opened = board.world.records[door].last_use)
            board.orderings.push_back({Ordering::Kind::cause, *opened, started.id});
        board.world.records[door].passes.push_back(started.id);
    }
    return started;
}

void Performer::stand_up() {
    if (now.posture == Posture::stand) return;
    const std::string because = source() + " starts on foot";
    change_posture(inserted_step("stand", all_but_the_head, because), Posture::stand,
                   keys_to(body, Posture::stand));
}

Mark Performer::foot_of_perch() const {
    const World& world = board.world;
    const scene::StagedProp& prop = world.set().props[player.perch->prop];
    if (prop.kind->is("rungs")) return player.perch->foot.value_or(now.mark);
    // Off the side that is clear, and most nearly the way that the actor is to go.
    const Mark& base = world.props()[player.perch->prop].mark;
    const Vec3 local = base.to_local(now.mark.at);
    std::vector<Mark> sides;
    for (int i = 0; i < 4; ++i) {
        const Vec3 out = scene::ahead(i * scene::pi / 2);
        Vec3 at = base.to_world(local + out * (out.cwiseAbs().dot(prop.size) / 2 - out.dot(local) + 0.42));
        at.y() = world.set().floor_at({at.x(), base.at.y(), at.z()});
        sides.push_back({at, base.facing + i * scene::pi / 2});
    }
    return std::ranges::min(sides, {}, [&](const Mark& side) {
        return std::pair(!world.ground(World::Doors::as_they_are).is_clear(side.at),
                         3 * (side.at - now.mark.at).norm() + (side.at - motion().curve.back()).norm());
    });
}

Vec3 Performer::place_on_the_floor() const {
    return player.perch && now.posture < Posture::seated ? foot_of_perch().at : now.mark.at;
}

void Performer::get_ready_to_walk() {
    stand_up();
    if (!player.perch) return;
    const std::size_t number = player.perch->prop;
    const scene::StagedProp& prop = board.world.set().props[number];
    const Mark foot = foot_of_perch();
    const std::size_t step =
        inserted_step("climb_off", all_but_the_head, source() + " starts on the floor", prop.id);
    if (const double angle = scene::wrapped(foot.facing - now.mark.facing); std::abs(angle) > 1e-3)
        pivot(step, angle);
    const double reach = scene::level(board.world.props()[number].mark.at - foot.at).norm();
    start({.skill = prop.kind->is("rungs") ? climb_ladder(body, foot, now.mark, reach, false)
                                           : climb(body, now.mark, foot),
           .step = step,
           .prop = number});
    now.mark = foot;
    player.perch.reset();
    board.world.records[number].taken_by.reset();
}

Curve Performer::round_others(const Curve& drawn, const World::Fences& fences) const {
    const planner::Ground& ground = board.world.ground(World::Doors::as_they_are, fences);
    Curve way = drawn;
    std::vector<scene::Block> in_the_way;
    bool stuck = false;
    for (std::size_t other = 0; other < board.players.size(); ++other) {
        const Player& them = board.players[other];
        if (other == actor || !board.is_about(other) ||
            (them.now.mark.at - way.front()).norm() > way.length() + 3)
            continue;
        const scene::CastMember& member = board.performance.stage.cast[other];
        const double room = passing_room * (body.stature + member.scale()) / 2;
        for (const scene::Part part : {scene::Part::hips, scene::Part::head}) {
            const Vec3 place = them.now.mark.to_world(scene::level(member.place_of(part, them.now.posture)));
            const auto [share, distance] = way.nearest(place, widest_detour);
            const bool at_an_end = std::min((place - way.front()).norm(), (place - way.back()).norm()) < room;
            if (at_an_end && (them.paths_left > 0 || (place - way.front()).norm() < 0.85 * room)) continue;
            if (distance > widest_detour) continue;
            in_the_way.push_back({{place}, {0.38 * member.scale(), 1.5, 0.38 * member.scale()}});
            if (distance > 0.9 * room || (at_an_end && board.world.set().empty())) continue;
            const Curve round = swerved(way, share, place, room, side_of(way, share, place));
            stuck |= at_an_end || !ground.is_clear(round);
            way = round;
        }
    }
    if (!stuck && (board.world.set().empty() ||
                   planner::Ground(board.world.set(), in_the_way, walking_room - 0.04).is_clear(way)))
        return way;
    const std::vector<scene::Block>& solids = board.world.ground(World::Doors::as_they_are).solids();
    std::ranges::copy(solids, std::back_inserter(in_the_way));
    std::ranges::copy(board.world.solids(fences), std::back_inserter(in_the_way));
    return planner::Ground(board.world.set(), in_the_way, walking_room).bent(drawn).value_or(drawn);
}

motionlib::Lap Performer::lap_along(const Curve& way) const {
    const Character& character = player.character;
    const auto is_possible = [&](motionlib::Gait gait) {
        return !objection_to(board, actor, scene::name_of(gait));
    };
    motionlib::Lap lap{.curve = way,
                       .gait = is_possible(character.gait) ? character.gait : motionlib::Gait::walk,
                       .speed = character.speed};
    if (is_drawn()) return lap;
    if (const auto asked = scene::named<motionlib::Gait>(motion().action); asked && is_possible(*asked))
        lap.gait = *asked;
    lap.speed *= stroke().speed.value_or(1);
    lap.energy = energy();
    return lap;
}

void Performer::travel(std::size_t step, const motionlib::Lap& lap, double end_facing) {
    const bool crawls = lap.gait == motionlib::Gait::crawl;
    board.performance.steps[step].action = scene::name_of(lap.gait);
    if (crawls) {
        board.performance.steps[step].limbs = all_but_the_head;
        face(step, lap.curve.at(body.scale / std::max(lap.curve.length(), same_place)), scene::radians(10));
        change_posture(step, Posture::prone, keys_to_all_fours(body));
    }
    add_lap({.step = step, .to = 1}, lap, crawls ? scene::yaw_of(lap.curve.direction(1, 0.2)) : end_facing);
    if (!crawls) return;
    change_posture(step, Posture::stand, keys_to(body, Posture::stand));
    if (const double angle = scene::wrapped(end_facing - now.mark.facing); std::abs(angle) > 1e-3)
        pivot(step, angle);
}

bool Performer::walk_to(const Mark& mark, const std::string& because, bool is_the_motion) {
    const auto step = [&](const std::string& action) {
        const std::size_t number =
            is_the_motion ? drawn_step(both_legs) : inserted_step(action, both_legs, because);
        board.performance.steps[number].action = action;
        return number;
    };
    const double angle = scene::wrapped(mark.facing - now.mark.facing);
    if ((mark.at - now.mark.at).norm() < same_place) {
        if (std::abs(angle) < 1e-3) return true;
        stand_up();
        pivot(step("turn"), angle);
        return true;
    }
    const std::optional<Curve> way = ground(World::Doors::as_they_are).way(place_on_the_floor(), mark.at);
    if (!way || (!is_the_motion && is_forbidden("walk"))) return false;
    get_ready_to_walk();
    Curve round = round_others(*way, fences_for(board, actor));
    if (!is_drawn() && figure().actor == actor && ask_for_room(*this, round))
        round = round_others(*way, fences_for(board, actor));
    travel(step("walk"), lap_along(round), mark.facing);
    return true;
}

}  // namespace cueline::director
