#include <fmt/format.h>

#include "director/staging/drawn_timing.h"
#include "director/staging/generators.h"
#include "director/staging/planning/goal_planning.h"
#include "director/staging/travel/walking.h"
#include "grammar/english/referents.h"

namespace cueline::director {
namespace {

/// A jump as it is asked for.
struct Leap {
    scene::Curve arch;
    scene::Mark landing;
    double turns = 0;  ///< of somersault; positive forward
};

Leap leap_as_drawn(const Performer& who) {
    const double own = who.action().motion.turns;
    const double drawn = std::round(who.call.drawn->angle / (2 * scene::pi));
    return {who.call.drawn->curve, who.result().mark, own == 0 || drawn == 0 ? std::round(own) : drawn};
}

Leap leap_as_told(const Performer& who) {
    const scene::Action::Motion& motion = who.action().motion;
    const Manner& manner = who.call.manner;
    const double scale = who.body.scale;
    const double metres = manner.metres.value_or(manner.bearing && motion.turns == 0 ? scale : 0);
    if (metres > 3 * scale) throw grammar::Objection{"I can't jump that far."};
    const Vec3 from = who.now.mark.at;
    const Vec3 way = who.way_of(manner.bearing.value_or(grammar::Bearing::forward));
    const scene::Mark landing =
        metres > 0 ? scene::Mark{from + metres * way, scene::yaw_of(way)} : who.now.mark;
    const Vec3 top =
        (from + landing.at) / 2 + Vec3::UnitY() * scale * motion.height * motionlib::vigour(who.energy());
    return {scene::Curve({from, top, landing.at}), landing,
            std::round(motion.turns) * (manner.bearing == grammar::Bearing::back ? -1 : 1)};
}

bool hits_something(const Performer& who, const Leap& leap) {
    const planner::Ground ground = who.world.ground();
    std::vector<scene::Block> near;
    ground.each_solid(scene::box_round(leap.arch.points(), 0.2),
                      [&](const scene::Solid& solid) { near.push_back(solid.block); });
    const auto is_blocked = [&](const Vec3& point) {
        return std::ranges::any_of(near, [&](const scene::Block& block) {
            return block.distance(point + Vec3(0, who.body.hip_height, 0)) < 0.2;
        });
    };
    return std::ranges::any_of(leap.arch.samples(0.1), is_blocked) || !ground.is_clear(leap.landing.at);
}

std::optional<PropId> surface_under(const Performer& who, const Vec3& place) {
    if (place.y() <= who.world.set().floor_at(place)) return std::nullopt;
    for (const PropId prop : std::views::reverse(who.stage.prop_ids())) {
        if (who.stage[prop].kind->is("surface") && who.world.bounds(prop).distance(place) <= 1e-6)
            return prop;
    }
    return std::nullopt;
}

/// The tallest that the middle of the arch is over.
std::optional<PropId> prop_under(const Performer& who, const scene::Curve& arch) {
    std::optional<PropId> tallest;
    for (const PropId prop : who.stage.prop_ids()) {
        const auto is_over_it = [&](const Vec3& point) {
            return who.world.bounds(prop).offset_on_plan(point).isZero();
        };
        if (who.stage[prop].kind->is("portable") || who.stage[prop].is_terrain() ||
            std::ranges::none_of(arch.slice(0.2, 0.8).samples(0.05), is_over_it))
            continue;
        if (!tallest || who.stage[prop].size.y() > who.stage[*tallest].size.y()) tallest = prop;
    }
    return tallest;
}

/// The take-off and the landing: across its thinner side, where the actor is nearest to it.
std::pair<Vec3, Vec3> way_over(const Performer& who, const scene::Block& bounds) {
    const Eigen::Index across = bounds.size.x() < bounds.size.z() ? 0 : 2;
    const Eigen::Index along = 2 - across;
    const Vec3 local = bounds.base.to_local(place_on_the_floor(who));
    const double room = std::max(bounds.size[along] / 2 - 0.45, 0.0);
    const Vec3 middle = std::clamp(local[along], -room, room) * Vec3::Unit(along);
    const Vec3 back =
        std::copysign(bounds.size[across] / 2 + 1.05 * who.body.scale, local[across]) * Vec3::Unit(across);
    const auto on_the_floor = [&](const Vec3& point) -> Vec3 {
        const Vec3 place = bounds.base.to_world(point);
        return {place.x(), who.world.set().floor_at(place), place.z()};
    };
    return {on_the_floor(middle + back), on_the_floor(middle - back)};
}

/// The time in the air is physics, so the pen's pace gives a jump only the pauses on either side of it.
void leap_between_pauses(Performer& who, const Task& task) {
    const std::optional<motionlib::DrawnPace> pace = drawn_pace(who);
    const auto pause_at = [&](double share) {
        if (!pace) return;
        for (const motionlib::DrawnPace::Pause& pause : pace->pauses()) {
            if (pause.share == share) pause_as_drawn(who, task.step, pause);
        }
    };
    pause_at(0);
    who.now.mark = std::get<motionlib::Jump>(task.work).to;
    who.world.clocks[who.actor] += 2;
    who.start(task);
    pause_at(1);
}

}  // namespace

void jump(Performer& who) {
    const bool is_a_jump = who.action().motion.generator == scene::Generator::jump;
    const ActionId action = is_a_jump ? who.call.action : who.serving(scene::Need::leaping);
    if (!is_a_jump) report_stand_in(who, "in the air", action);
    Leap leap = who.call.drawn != nullptr ? leap_as_drawn(who) : leap_as_told(who);
    leap.landing.at.y() = who.world.set().surface_at(leap.landing.at, &who.world.poses());
    if (hits_something(who, leap)) {
        who.report(scene::Code::collides, "jumps into something");
        return who.stand_by();
    }

    who.stand_up();
    const StepId step = who.add_step_as(action, scene::all_but_the_head);
    if (scene::level(leap.landing.at - who.now.mark.at).norm() >= 0.2 * who.body.scale) {
        who.face(step, leap.landing.at, widest_veer);
    } else {
        leap.landing.facing = who.now.mark.facing;
    }
    motionlib::Jump jump{
        .from = who.now.mark, .to = leap.landing, .spin = 2 * scene::pi * leap.turns, .energy = who.energy()};
    for (const Vec3& point : leap.arch.points())
        jump.height = std::max(jump.height, point.y() - jump.from.at.y());
    if (jump.height < same_place)
        jump.height = 0.1 * who.body.scale + 0.15 * leap.arch.length();  // a pinned line

    std::optional<PropId> prop = who.world.vacate(who.actor);
    if (const std::optional<PropId> under = surface_under(who, jump.to.at))
        who.world.occupy(who.actor, {prop.emplace(*under)});
    leap_between_pauses(who, {.work = jump, .step = step, .to = 1, .prop = prop});
}

void vault(Performer& who) {
    const double scale = who.body.scale;
    const bool is_drawn = who.call.drawn != nullptr && who.call.drawn->travels;
    const std::optional<PropId> prop = is_drawn ? prop_under(who, who.call.drawn->curve) : who.call.prop;
    if (!prop) throw grammar::Objection{"there is nothing under it to vault"};
    const scene::Block bounds = who.world.bounds(*prop);
    const std::string name = who.name_of(grammar::entity_of(*prop));
    const double top = bounds.base.at.y() + bounds.size.y();
    const double height = top - who.world.set().floor_at(bounds.base.at);
    if (height < 0.4 * scale || height > 1.35 * scale)
        throw grammar::Objection{fmt::format("I can't vault {}: it is not about waist-high.", name)};

    const auto [from, to] =
        is_drawn ? std::pair(who.call.drawn->curve.front(), who.result().mark.at) : way_over(who, bounds);
    const Vec3 way = scene::level(to - from);
    if (way.norm() > 3.4 * scale)
        throw grammar::Objection{fmt::format(
            "I can't vault {}: the {:.1f} m from take-off to landing is too far.", name, way.norm())};
    if (!who.world.ground().is_clear(from) || !who.world.ground().is_clear(to))
        throw grammar::Objection{fmt::format("There is no room to vault {}.", name)};
    if (!is_drawn &&
        !go_to(who, {from, scene::yaw_of(way)}, fmt::format("{} is over {}", who.source(), name)))
        return who.stand_by();
    get_ready_to_walk(who);
    const StepId step = who.add_step(scene::all_but_the_head);
    who.step(step).target = who.stage[*prop].id;
    who.face(step, to, widest_veer);

    const motionlib::Side side = who.now.holding[motionlib::left] ? motionlib::right : motionlib::left;
    Vec3 hand = (from + to) / 2 + scene::turned({outward(side) * 0.36 * scale, 0, 0}, scene::yaw_of(way));
    hand -= bounds.offset_on_plan(hand);
    hand.y() = top + 0.04 * scale;
    const motionlib::Jump jump{.from = who.now.mark,
                               .to = {to, scene::yaw_of(way)},
                               .height = std::max(height + 0.36 * scale - who.body.hip_height, 0.2 * scale),
                               .energy = who.energy(),
                               .hand_on = hand,
                               .hand = side};
    leap_between_pauses(who, {.work = jump, .step = step, .to = 1});
}

}  // namespace cueline::director
