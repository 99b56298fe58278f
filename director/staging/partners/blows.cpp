#include "director/staging/partners/blows.h"

#include <fmt/format.h>

#include "director/staging/generators.h"
#include "director/staging/gestures.h"
#include "director/staging/key_poses.h"
#include "director/staging/partners/partners.h"
#include "director/staging/planning/goal_planning.h"
#include "director/staging/props/throwing.h"
#include "director/staging/travel/standing_places.h"
#include "director/state/situation.h"
#include "grammar/english/referents.h"
#include "motionlib/generators/gestures.h"

namespace cueline::director {
namespace {

// Metres at the standard height.
constexpr double behind_a_ball = 0.42;
constexpr double ankle_to_toe = 0.145;
constexpr double usual_kick = 6;

/// Where what is kicked is sent.
Vec3 aim_of_kick(const Performer& who, const Vec3& from) {
    const ActionCall& call = who.call;
    if (call.reference) {
        const Vec3 goal = Situation(who.show).place_of(*call.reference);
        return goal - (call.reference->actor() ? 0.6 : 0) * scene::level(goal - from).normalized();
    }
    const Vec3 away = scene::level(from - who.now.mark.at);
    return from + call.manner.metres.value_or(usual_kick * std::pow(motionlib::vigour(who.energy()), 2)) *
                      (away.norm() > 0.1 ? away.normalized() : scene::ahead(who.now.mark.facing));
}

/// Returns where the toe is to be. None if the actor cannot get there, which is said.
std::optional<Vec3> go_to_kick(Performer& who, PropId prop, const std::optional<Vec3>& aim) {
    const scene::Block bounds = who.world.bounds(prop);
    const std::string name = who.name_of(grammar::entity_of(prop));
    if (who.world.records[prop].held_by ||
        bounds.base.at.y() - who.world.set().floor_at(bounds.base.at) > 0.3)
        throw grammar::Objection{fmt::format("I can't kick {}: it is not on the floor.", name)};
    const Vec3 edge = aim ? bounds.base.at : Vec3(who.now.mark.at - bounds.offset_on_plan(who.now.mark.at));
    const Vec3 way = scene::level(aim ? Vec3(*aim - edge) : Vec3(edge - who.now.mark.at)).normalized();
    const double back = (aim ? behind_a_ball : 0.7) * who.body.scale;
    const scene::Mark mark{edge - back * way, scene::yaw_of(way)};
    const bool is_there = scene::level(mark.at - who.now.mark.at).norm() < 0.13 &&
                          std::abs(scene::wrapped(mark.facing - who.now.mark.facing)) < scene::radians(25);
    const std::optional<scene::Mark> spot = is_there ? who.now.mark : best_spot(who, {{mark}});
    if (!spot) who.fail(fmt::format("there is no room to kick {} that way", name));
    if (!spot || !go_to(who, *spot, fmt::format("{} kicks {}", who.source(), name))) return std::nullopt;
    return aim ? Vec3(edge - way * bounds.size.z() / 2 + 0.08 * Vec3::UnitY())
               : Vec3(edge + std::min(0.35, bounds.size.y() / 2) * Vec3::UnitY());
}

std::optional<Vec3> go_to_kick(Performer& who, const Performer& other) {
    if (!go_to_partner(who)) return std::nullopt;
    get_partner_ready(who);
    const Vec3 hips = other.pose_at_rest().pelvis;
    Vec3 place = hips - (0.145 * other.body.stature + other.body.stoutness()) *
                            scene::level(hips - who.now.mark.at).normalized();
    place.y() = std::min(hips.y() - 0.03, who.now.mark.at.y() + 0.85 * who.body.hip_height);
    return place;
}

}  // namespace

double bearing_of_blow(const Performer& who) {
    const std::optional<scene::Action::Partner>& role = who.action().partner;
    if (!role || !role->is_unaware || !who.call.partner()) return 0;
    const Performer other = who.as(*who.call.partner());
    const scene::Mark theirs{other.under_the_hips(), other.now.mark.facing};
    const double bearing = theirs.turn_toward(who.world.actors[who.call.actor].mark.at);
    return other.is_standing() && std::abs(bearing) < scene::radians(60) ? 0 : bearing;
}

Task& make_partner_flinch(Performer& who, double at) {
    Performer other = who.as(*who.call.partner());
    const scene::Action& flinching = who.stage[who.serving(scene::Need::flinching)];
    const double bearing =
        scene::Mark{other.under_the_hips(), other.now.mark.facing}.turn_toward(who.now.mark.at);
    GestureWork work = key_pose_work(
        other, flinching, std::sin(bearing) > 0 ? scene::Part::right_hand : scene::Part::left_hand, false);
    work.gesture.angle = bearing;
    work.gesture.lasts.reset();

    // It has the phases of its cause, so that the two keep time, and plays at its own pace within them.
    work.make = [at, make = work.make, cause = who.tasks().back().skill](const motionlib::Body& body,
                                                                         const motionlib::Gesture& gesture) {
        const motionlib::Skill reeling = make(body, gesture);
        const double length = reeling.length();
        return motionlib::Skill{
            .phases = cause.phases,
            .bake =
                [=](const motionlib::Timing& timing, motionlib::Animation& animation) {
                    const double start = timing.clock.time_of(at);
                    reeling.bake({motionlib::Clock({{start, 0}, {start + length, length}})}, animation);
                },
            .release = std::max(at + length - cause.length(), 0.0)};
    };
    Task& answer =
        other.start(gesture_task(other, insert_partner_step(who, scene::all_but_the_head), std::move(work)));
    work_together(who.work.graph, who.tasks().back(), answer);
    return answer;
}

void kick_at(Performer& who, scene::Part foot) {
    const std::optional<PropId> prop = who.call.goal->prop();
    if (!prop && !who.call.partner())
        throw grammar::Objection{fmt::format("I can't kick {}.", who.name_of(*who.call.goal))};
    const bool flies = prop && who.stage[*prop].kind->is("portable");
    const Vec3 from = prop ? who.world.pose(*prop).mark.at : Vec3::Zero();
    const std::optional<Vec3> aim = flies ? std::optional(aim_of_kick(who, from)) : std::nullopt;
    const std::optional<Vec3> toe =
        prop ? go_to_kick(who, *prop, aim) : go_to_kick(who, who.as(*who.call.partner()));
    if (!toe) return who.stand_by();
    who.stand_up();
    const StepId step = who.add_step(scene::all_but_the_head, Binding::ik);
    who.face(step, *toe, scene::radians(30));

    // The foot is drawn back, and goes on through what gives way.
    motionlib::Gesture gesture = gesture_of(who, foot);
    const double scale = who.body.scale;
    const Vec3 start = who.stage[who.actor].place_of(foot, scene::standing);
    const Vec3 hit = who.now.mark.to_local(*toe) + Vec3(0, flies ? 0.05 : -0.05, -ankle_to_toe) * scale;
    std::vector points{
        start, Vec3(start + (flies ? Vec3(0, 0.12, -0.28) : Vec3(0, 0.6 * hit.y() / scale, 0.12)) * scale),
        hit};
    if (flies) points.emplace_back(hit + Vec3(0, 0.3, 0.3) * scale);
    gesture.curve = scene::Curve(points).smoothed(0.03);
    Task task{
        .skill = kick_through(who.body, gesture, gesture.curve.nearest(hit).share), .step = step, .to = 1};
    const double contact = task.skill.moment(0.5);
    if (aim) send_flying(who, *prop, {from, *aim, 0.12 * scene::level(*aim - from).norm(), contact}, task);
    who.start(std::move(task));
    if (!prop) make_partner_flinch(who, contact);
}

}  // namespace cueline::director
