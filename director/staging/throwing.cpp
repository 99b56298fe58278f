#include "director/staging/throwing.h"

#include "director/staging/prop_tasks.h"
#include "grammar/english/referents.h"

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

void let_fly(Performer& who, const scene::PropPose& rest, double at, Task& task,
             const std::function<std::vector<Arc>(const motionlib::Clock&)>& arcs_for) {
    const PropId prop = *who.call.prop;
    let_go_of(who, prop, task);
    task.fastening = {std::nullopt, at, leaving_the_hand};
    task.change = [=, height =
                          who.stage[prop].size.y()](const motionlib::Clock& clock) -> PropTrack::value_type {
        const double start = clock.time_of(at);
        return {start, [=, arcs = arcs_for(clock)](double time) {
                    return in_flight(rest, arcs, height, time - start);
                }};
    };
    who.world.put(prop, rest);
}

scene::PropPose resting_at(const Performer& who, const Vec3& place) {
    scene::PropPose pose = who.world.pose(*who.call.prop);
    pose.mark = {place, who.now.mark.facing + who.world.records[*who.call.prop].grip.facing};
    return pose;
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
    if ((aim - who.now.mark.at).norm() > farthest_throw * who.body.scale)
        throw grammar::Objection{"I can't throw that far."};
    return aim;
}

double throw_to_rest(Performer& who, const Vec3& from, const Vec3& aim, double at, Task& task) {
    const bool is_dropped = *who.action().effects.thrown == 0;
    double rise = is_dropped ? 0 : 0.1 * scene::level(aim - from).norm();
    if (is_drawn_as_an_arch(who.call)) {
        const Vec3& top =
            std::ranges::max(who.call.drawn->curve.points(), {}, [](const Vec3& it) { return it.y(); });
        rise = std::max(top.y() - std::max(from.y(), aim.y()), 0.0);
    }
    const Vec3 meant = is_dropped ? from : aim;
    const Vec3 landing = landing_of(who, from, meant, rise);
    const double share =
        scene::level(landing - from).norm() / std::max(scene::level(meant - from).norm(), 1e-6);
    std::vector<Arc> arcs{Arc::over(from, landing, rise * share)};
    if (who.stage[*who.call.prop].kind->is("bounces")) {
        double height = restitution * restitution * (std::max(from.y() - landing.y(), 0.0) + rise * share);
        for (; height > 0.01; height *= restitution * restitution)
            arcs.push_back(Arc::over(landing, landing, height));
    }
    let_fly(who, resting_at(who, landing), at, task, [=](const motionlib::Clock&) { return arcs; });
    double seconds = 0;
    for (const Arc& arc : arcs) seconds += arc.seconds;
    return seconds;
}

void throw_to_hand(Performer& who, const Vec3& from, const Vec3& to, motionlib::Span flight, Task& task) {
    let_fly(who, resting_at(who, to), flight.start, task, [=](const motionlib::Clock& clock) {
        return std::vector<Arc>{{from, to, clock.time_of(flight.end) - clock.time_of(flight.start)}};
    });
}

}  // namespace cueline::director
