#include "director/staging/generators.h"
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
    who.now.mark = jump.to;
    who.world.clocks[who.actor] += 2;
    who.start({.work = jump, .step = step, .to = 1, .prop = prop});
}

}  // namespace cueline::director
