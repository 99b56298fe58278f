#include "director/staging/partners/escorts.h"

#include <fmt/format.h>

#include "director/staging/contacts.h"
#include "director/staging/gestures.h"
#include "director/staging/key_poses.h"
#include "director/staging/partners/partners.h"
#include "director/staging/travel/destinations.h"
#include "director/staging/travel/walking.h"
#include "director/state/limb_claims.h"
#include "director/state/situation.h"
#include "grammar/english/referents.h"
#include "motionlib/generators/locomotion/trajectory.h"
#include "motionlib/playback/key_player.h"
#include "scene/easing.h"

namespace cueline::director {
namespace {

using motionlib::Clock;
using scene::Curve;
using scene::Mark;

constexpr double carrying_pace = 0.7;  // of a walk
constexpr double strolling_pace = 0.85;

/// Throws grammar::Objection if there is none.
Curve way_for_two(const Performer& who, const Mark& start, double half_width) {
    const ActionCall& call = who.call;
    std::optional<Vec3> end;
    if (call.reference) {
        const std::optional<Mark> spot =
            best_spot(who, spots_for(who, *call.reference, grammar::Relation::near));
        if (spot) end = spot->at;
    } else if (call.drawn == nullptr) {
        end = start.at + call.manner.metres.value_or(3) *
                             who.way_of(call.manner.bearing.value_or(grammar::Bearing::forward));
    }
    const auto find = [&](const planner::Ground& ground) -> std::optional<Curve> {
        if (call.drawn == nullptr) return end ? ground.way(start.at, *end) : std::nullopt;
        const Curve& ink = call.drawn->curve;
        std::vector<Vec3> points =
            ink.slice(std::min(1.0, ink.nearest(start.at).share + 0.8 / ink.length()), 1).points();
        points.insert(points.begin(), start.at);
        return ground.bent(Curve(points));
    };
    planner::Ground ground = who.ground(Doors::as_they_are);
    const std::optional<Curve> narrow = find(ground);
    if (!narrow) throw grammar::Objection{"There is no way there that is open."};

    // They stop where there is room for both.
    ground.girth.radius += half_width;
    double share = 1;
    while (share > 0 && !ground.is_clear(narrow->at(share))) share -= 0.05 / std::max(narrow->length(), 0.05);
    if (const std::optional<Curve> wide = ground.bent(narrow->slice(0, std::max(share, 0.0)));
        wide && share > 0)
        return *wide;
    who.warn(scene::Code::collides, "has a way that is too tight for two, who squeeze through");
    return *narrow;
}

/// The walk, which is in one phase of a task's skill.
struct SharedWalk {
    motionlib::Journey journey;
    std::shared_ptr<const motionlib::Route> route;
    double from = 0;  ///< natural time
    double to = 0;

    Clock clock_in(const Clock& task) const {
        return Clock({{task.time_of(from), 0}, {task.time_of(to), route->lap_durations()[0]}});
    }
};

void add_walk(const motionlib::Body& body, SharedWalk walk, double aside, Task& task) {
    walk.journey.aside = aside;
    task.skill.bake = [walk, poses = task.skill.bake, walking = go(body, walk.journey, walk.route)](
                          const motionlib::Timing& timing, motionlib::Animation& animation) {
        walking.bake({walk.clock_in(timing.clock)}, animation);
        poses(timing, animation);
    };
}

/// The key poses are made on the spot, and go along in front of the bearer, as high as the bearer's arms are.
void add_being_carried(const Performer& bearer, const Performer& who, const SharedWalk& walk, Task& task) {
    motionlib::Gesture gesture = task.gesture()->gesture;
    gesture.mark = {};
    const Mark& start = walk.journey.start;
    const Mark local{start.to_local(who.now.mark.at), who.now.mark.facing - start.facing};
    const double smaller = bearer.body.scale - who.body.scale;
    const Vec3 into_the_arms = std::max(0.3 * smaller, 0.0) * local.to_local(Vec3::Zero()).normalized() +
                               (bearer.body.hip_height - who.body.hip_height + 0.2 * smaller) * Vec3::UnitY();
    task.skill.bake = [=, &body = who.body, &bearers = bearer.body,
                       poses = key_poses(who.body, who.action(), true, bearer.body.tempo, gesture)](
                          const motionlib::Timing& timing, motionlib::Animation& animation) {
        const Clock& clock = timing.clock;
        const Clock walking = walk.clock_in(clock);
        const motionlib::Trajectory trajectory(bearers, walk.journey, *walk.route, {walking},
                                               {walking.start(), walking.end()});
        const auto mark_at = [=](double time) {
            return trajectory.mark(std::clamp(time, trajectory.start(), trajectory.end())) * local;
        };
        animation.base().play(clock.start(), [=, &body, standing = motionlib::resting(body)](double time) {
            motionlib::Controls pose = standing;
            poses(clock(time), pose);
            const double lifted = scene::ease(pose.legs[0].sole.y() / body.scale, 0, 0.7);
            return placed(pose, mark_at(time) * Mark{lifted * into_the_arms});
        });
        animation.base().rest(clock.end(), mark_at(clock.end()));
    };
}

}  // namespace

bool leads_somewhere(const ActionCall& call) {
    return call.drawn != nullptr ? call.drawn->travels
                                 : call.reference || call.manner.metres || call.manner.bearing;
}

void escort(Performer& who) {
    const scene::Action& action = who.action();
    const bool carries = action.partner->is_carried;
    Performer other = who.as(*who.call.partner());
    if (carries && other.body.stature > 1.2 * who.body.stature)
        throw grammar::Objection{fmt::format("{} is too big for me to carry.", other.name())};
    if (carries && (who.now.holding[0] || who.now.holding[1])) throw grammar::Objection{"My hands are full."};
    get_ready_to_walk(other);
    if (!go_to_partner(who)) return who.stand_by();
    get_ready_to_walk(who);

    // Side by side, the way is that of the point between them.
    const Vec3 toward = who.now.mark.to_local(other.now.mark.at);
    const double aside = carries ? 0 : toward.x() / 2;
    const Mark start = who.now.mark * Mark{{aside, 0, 0}};
    const Curve way = way_for_two(who, start, carries ? 0.4 : std::abs(aside));
    const double pace = (carries ? carrying_pace : strolling_pace) *
                        std::min(1.0, std::sqrt(other.body.scale / who.body.scale));
    SharedWalk walk{{start,
                     {{.curve = way, .speed = pace, .energy = who.energy()}},
                     scene::yaw_of(way.direction(1, 0.3))}};
    if (who.world.set().has_steps()) walk.journey.uneven_set = &who.stage.set;
    walk.route = route_of(who.body, walk.journey);

    const bool is_on_their_left = other.now.mark.to_local(who.now.mark.at).x() > 0;
    const motionlib::Side theirs = is_on_their_left ? motionlib::left : motionlib::right;
    const auto hold = std::size_t(std::ranges::find(action.phases, true, &scene::Action::Phase::holds) -
                                  action.phases.begin());
    const auto task_of = [&](Performer& each, motionlib::Side side, StepId step) {
        GestureWork work = key_pose_work(each, action, hand_of(side), each.actor != who.actor);
        work.gesture.lasts.reset();
        const motionlib::Skill still = work.make(each.body, work.gesture);
        work.gesture.lasts = still.length() - still.phases[hold].seconds + walk.route->lap_durations()[0];
        Task task = gesture_task(each, step, std::move(work));
        task.skill.phases[hold] = {task.skill.phases[hold].seconds, 0.75, 1.6};
        add_contacts(each, side, opposite(side), task);
        each.step(step).ways = {way};
        return task;
    };
    Task lead = task_of(who, opposite(theirs), who.add_step(scene::all_but_the_head));
    Task reply = task_of(other, theirs, insert_partner_step(who, scene::all_but_the_head));
    walk.from = motionlib::natural_time_of({.phase = hold - 1}, lead.skill);
    walk.to = motionlib::natural_time_of({.phase = hold}, lead.skill);
    add_walk(who.body, walk, -aside, lead);
    carries ? add_being_carried(who, other, walk, reply) : add_walk(other.body, walk, aside, reply);

    const Mark end{way.back(), walk.journey.end_facing};
    other.now.mark =
        carries ? end * Mark{toward, other.now.mark.facing - start.facing} : end * Mark{{aside, 0, 0}};
    who.now.mark = end * Mark{{-aside, 0, 0}};
    lead.work = reply.work = FixedWork();
    Task& leading = who.start(std::move(lead));
    work_together(who.work.graph, leading, other.start(std::move(reply)));
}

}  // namespace cueline::director
