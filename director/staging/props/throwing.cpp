#include "director/staging/props/throwing.h"

#include <utility>

#include "director/staging/props/prop_effects.h"
#include "director/staging/props/prop_tasks.h"
#include "grammar/english/referents.h"
#include "motionlib/body/rig.h"
#include "motionlib/playback/key_player.h"

namespace cueline::director {
namespace {

using motionlib::gravity;

constexpr double farthest_throw = 25;     // metres
constexpr double leaving_the_hand = 0.2;  // seconds in which a thing comes onto its arc
constexpr double restitution = 0.45;

struct Arc {
    Vec3 from;
    Vec3 to;
    double seconds = 0;

    /// One that gets `rise` metres above the higher end.
    static Arc over(const Vec3& from, const Vec3& to, double rise) {
        const double top = std::max(from.y(), to.y()) + rise;
        return {from, to,
                std::max(std::sqrt(2 * (top - from.y()) / gravity) + std::sqrt(2 * (top - to.y()) / gravity),
                         0.05)};
    }

    Vec3 at(double time) const {
        return from + (to - from) * time / seconds + gravity / 2 * time * (seconds - time) * Vec3::UnitY();
    }
};

/// It turns end over end in the first arc, and so lands as it will rest.
scene::PropPose in_flight(scene::PropPose pose, std::span<const Arc> arcs, double height, double time) {
    const Vec3 way = scene::level(arcs[0].to - arcs[0].from);
    const double spin = way.norm() > 1.5 ? 2 * scene::pi * scene::ramp(time, 0, arcs[0].seconds) : 0;
    for (const Arc& arc : arcs) {
        if (time >= arc.seconds) {
            time -= arc.seconds;
            continue;
        }
        const scene::Quat turn(Eigen::AngleAxisd(spin, scene::ahead(scene::yaw_of(way) + scene::pi / 2)));
        const Vec3 middle = height / 2 * Vec3::UnitY();
        pose.mark.at = arc.at(time) + middle - turn * middle;
        pose.turn_to(turn * pose.rotation());
        break;
    }
    return pose;
}

/// Short of any wall or furniture that the arc would hit, and on whatever is under it.
Vec3 landing_of(const Performer& who, const Vec3& from, Vec3 aim, double rise) {
    const scene::Set& set = who.world.set();
    std::vector<scene::Block> solids;
    who.world.ground().each_solid(scene::box_round(std::array{from, aim}, 0.2),
                                  [&](const scene::Solid& solid) { solids.push_back(solid.block); });
    const Vec3 way = scene::level(aim - from);
    const int tries = int(way.norm() / 0.1) + 1;
    for (int i = tries; i >= 0; --i) {
        Vec3 place = from + way * i / tries;
        place.y() =
            set.surface_at({place.x(), std::max(aim.y(), from.y()) - 0.2, place.z()}, &who.world.poses());
        const Arc arc = Arc::over(from, aim = place, rise * i / tries);
        const int looks = int(arc.seconds / 0.01) + 1;
        const auto hits = [&](int look) {
            const Vec3 point = arc.at(arc.seconds * look / looks) + 0.08 * Vec3::UnitY();
            return std::ranges::any_of(solids,
                                       [&](const scene::Block& it) { return it.distance(point) < 0.06; });
        };
        if (std::ranges::none_of(std::views::iota(1, looks + 1), hits)) break;
    }
    return aim;
}

bool is_drawn_as_an_arch(const ActionCall& call) {
    return call.drawn != nullptr && !call.drawn->is_bare;
}

double rise_of(const ActionCall& call, const Vec3& from, const Vec3& aim) {
    if (!is_drawn_as_an_arch(call)) return 0.1 * scene::level(aim - from).norm();
    const Vec3& top = std::ranges::max(call.drawn->curve.points(), {}, [](const Vec3& it) { return it.y(); });
    return std::max(top.y() - std::max(from.y(), aim.y()), 0.0);
}

/// From that natural time, out of the hand if it is in one, until it is at rest at `end`.
void let_fly(Performer& who, PropId prop, const Vec3& end, double at, Task& task,
             const std::function<std::vector<Arc>(const motionlib::Clock&)>& arcs_for) {
    scene::PropPose rest = who.world.pose(prop);
    rest.mark.at = end;
    if (who.now.hand_holding(prop)) {
        rest.mark.facing = who.now.mark.facing + who.world.records[prop].grip.facing;
        let_go_of(who, prop, task);
        task.fastening = {std::nullopt, at, leaving_the_hand};
    }
    task.prop = prop;
    task.change = [=, height =
                          who.stage[prop].size.y()](const motionlib::Clock& clock) -> PropTrack::value_type {
        const double start = clock.time_of(at);
        return {start, [=, arcs = arcs_for(clock)](double time) {
                    return in_flight(rest, arcs, height, time - start);
                }};
    };
    who.world.put(prop, rest);
}

/// Where the call's prop is if that actor has it in that hand, at a natural time of the action.
Vec3 place_in_the_hand(const Performer& who, const motionlib::Gesture& gesture, double time) {
    motionlib::Controls pose = who.pose_at_rest();
    key_poses(who.body, who.action(), who.actor != who.call.actor, who.show.setup.body(who.call.actor).tempo,
              gesture)(time, pose);
    return wrist_place(who.body, pose, gesture.side()) +
           scene::turned(place_in_hand(who.stage[*who.call.prop], gesture.side()), who.now.mark.facing);
}

}  // namespace

Vec3 aim_of_throw(const Performer& who) {
    const ActionCall& call = who.call;
    const double metres = call.manner.metres.value_or(*who.action().effects.thrown * who.body.scale *
                                                      motionlib::vigour(who.energy()));
    Vec3 aim = is_drawn_as_an_arch(call) ? call.drawn->curve.back()
               : call.partner()          ? who.as(*call.partner()).under_the_hips()
               : call.aim                ? *call.aim
                          : who.under_the_hips() + metres * who.way_of(grammar::Bearing::forward);
    if (call.goal && call.goal->prop() && !is_drawn_as_an_arch(call))
        aim.y() = who.stage[*call.goal->prop()].surface(who.world.pose(*call.goal->prop()));
    // What is thrown at somebody, and not to them, comes down at their feet.
    if (call.partner() && !is_for_catching(call))
        aim -= 0.4 * scene::level(aim - who.now.mark.at).normalized();
    if ((aim - who.now.mark.at).norm() > farthest_throw * who.body.scale)
        throw grammar::Objection{"I can't throw that far."};
    return aim;
}

void send_flying(Performer& who, PropId prop, const Flight& flight, Task& task) {
    const Vec3 landing = landing_of(who, flight.from, flight.aim, flight.rise);
    const double rise = flight.rise * scene::level(landing - flight.from).norm() /
                        std::max(scene::level(flight.aim - flight.from).norm(), 1e-6);
    const bool bounces = who.stage[prop].kind->is("bounces");
    // What is sent along the floor goes on from each bounce.
    const double skipping = bounces && std::abs(flight.from.y() - landing.y()) < 0.05 ? restitution : 0;
    std::vector heights{rise};
    double height = restitution * restitution * (std::max(flight.from.y() - landing.y(), 0.0) + rise);
    for (; bounces && height > 0.01; height *= restitution * restitution) heights.push_back(height);
    std::vector<Arc> arcs;
    for (const double each : heights) {
        const double share =
            (1 - std::pow(skipping, arcs.size() + 1)) / (1 - std::pow(skipping, heights.size()));
        arcs.push_back(Arc::over(arcs.empty() ? flight.from : arcs.back().to,
                                 flight.from + share * (landing - flight.from), each));
    }
    let_fly(who, prop, landing, flight.at, task, [=](const motionlib::Clock&) { return arcs; });

    // The step is not over until the thing is at rest.
    double left = flight.at - task.skill.length();
    for (const Arc& arc : arcs) left += arc.seconds;
    if (left > 0) task.skill.phases.push_back(motionlib::Phase::fixed(left));
}

void throw_prop(Performer& who, const motionlib::Gesture& gesture, const Vec3& aim, Task& task,
                std::optional<Task>& reply, motionlib::Side theirs) {
    const scene::Action::Effects& effects = who.action().effects;
    const PropId prop = *who.call.prop;
    const double release = natural_time_of_effects(effects, task.skill);
    const Vec3 from = place_in_the_hand(who, gesture, release);
    if (!reply || !effects.caught) {
        const bool is_dropped = *effects.thrown == 0;
        return send_flying(
            who, prop,
            {from, is_dropped ? from : aim, is_dropped ? 0 : rise_of(who.call, from, aim), release}, task);
    }
    Performer other = who.as(*who.call.partner());
    const double caught = motionlib::natural_time_of(*effects.caught, task.skill);
    const Vec3 to = place_in_the_hand(other, reply->gesture()->gesture, caught);
    let_fly(who, prop, to, release, task, [=](const motionlib::Clock& clock) {
        return std::vector<Arc>{{from, to, clock.time_of(caught) - clock.time_of(release)}};
    });
    take_in_hand(other, theirs, prop,
                 to - scene::turned(place_in_hand(who.stage[prop], theirs), other.now.mark.facing), *reply);
    reply->fastening->at = caught;
    reply->fastening->ease = 0.06;
    reply->work = FixedWork();
}

}  // namespace cueline::director
