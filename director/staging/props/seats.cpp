#include "director/staging/props/seats.h"

#include <fmt/format.h>

#include "director/staging/planning/goal_planning.h"
#include "director/staging/props/boarding.h"
#include "director/staging/travel/standing_people.h"
#include "director/staging/travel/standing_places.h"
#include "director/staging/travel/walking.h"
#include "director/state/bans.h"
#include "motionlib/generators/change_posture.h"
#include "motionlib/generators/leading.h"
#include "scene/set/vehicle.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

using scene::Curve;
using scene::Mark;
using Nook = ActorState::Nook;

// In metres of walking.
constexpr double drawing_out = 2;
constexpr double swivelling = 8;

constexpr planner::Girth edging{0.22, 1.7};  // of one who edges in between a chair and a table
constexpr double shoulders_apart = 0.5;      // metres between two who share a seat
constexpr double farthest_out = 0.9;         // metres that a chair is drawn

Mark place_at(const Performer& who, PropId seat, const Mark& mark, const scene::Kind::Place& place) {
    return who.world.set().place(seat, {mark}, place);
}

/// The mark of one who has sat or lain down from `foot`.
Mark resting_mark(const Performer& who, PropId seat, const Mark& foot, bool lies) {
    const scene::StagedProp& prop = who.stage[seat];
    const Mark& mark = who.world.pose(seat).mark;
    for (const scene::Kind::Place& place : prop.kind->places) {
        if ((place_at(who, seat, mark, place).at - foot.at).norm() < same_place)
            return place_at(who, seat, mark, prop.resting_place(place, lies));
    }
    return foot;
}

/// The legs may be under a table, but the trunk may not.
bool can_sit_on(const Performer& who, PropId seat, const Mark& mark) {
    const auto has_room = [&](double ahead, const planner::Girth& girth) {
        planner::Ground ground = who.world.ground(girth);
        ground.without = seat;
        return ground.is_clear(mark.to_world({0, 0, ahead * who.body.scale}));
    };
    return has_room(-0.45, {0.23, 1.3}) && has_room(0, {0.1, 0.55}) && has_room(0.15, {0.06, 0.2});
}

/// Where the others are who share a seat for several. One who lies on it is at each of its places.
std::vector<Vec3> places_taken_on(const Performer& who, PropId seat) {
    std::vector<Vec3> taken;
    for (const ActorId other : who.stage.actor_ids()) {
        const ActorState& state = who.world.actors[other];
        if (other == who.actor || !state.perch || state.perch->prop != seat) continue;
        taken.push_back(state.mark.at);
        if (!who.stage[state.posture].lies_on_seat()) continue;
        for (const scene::Kind::Place& place : who.stage[seat].kind->places)
            taken.push_back(place_at(who, seat, who.world.pose(seat).mark, place).at);
    }
    return taken;
}

scene::PropPose moved_to(scene::PropPose pose, const Vec3& from, const Vec3& to, double share) {
    pose.mark.at = from + share * (to - from);
    return pose;
}

std::vector<scene::Block> sweep_of(const Performer& who, PropId seat, const Vec3& from, const Vec3& to) {
    const scene::StagedProp& prop = who.stage[seat];
    return {prop.bounds(moved_to(who.world.pose(seat), from, to, 0)),
            prop.bounds(moved_to(who.world.pose(seat), from, to, 1))};
}

/// The ways to draw a chair out: each as far as it has to be, and from a corner of its back that has room.
std::vector<Nook> nooks_of(const Performer& who, PropId seat) {
    const scene::StagedProp& prop = who.stage[seat];
    const scene::PropPose& pose = who.world.pose(seat);
    const auto drawn_by = [&](double out) {
        return Mark{pose.mark.to_world({0, 0, -out}), pose.mark.facing};
    };
    const auto front_of = [&](const Mark& mark) {
        return place_at(who, seat, mark, prop.kind->places.front());
    };
    planner::Ground round_it = who.world.ground();
    round_it.without = seat;
    double least = 0;
    while (least < farthest_out &&
           !round_it.intrusion(front_of(drawn_by(least)).at, PersonalSpace::from_walls).isZero())
        least += 0.02;
    double tucked = 0;
    while (tucked < least && !can_sit_on(who, seat, front_of(drawn_by(tucked)))) tucked += 0.02;
    if (least == 0 || least >= farthest_out) return {};

    std::vector<Nook> nooks;
    const Vec3 half = prop.size / 2;
    for (const double out : {least, least + 0.28}) {
        const Mark drawn = drawn_by(out);
        const double back = half.z() + 0.03;
        if (!round_it.intrusion(drawn.at, back).isZero()) break;
        planner::Ground ground = who.world.ground(edging);
        ground.layout = std::make_shared<const planner::Layout>(ground.layout->with(seat, {drawn}));
        for (const Vec3& corner : {Vec3(0.29, 0, -0.06), Vec3(0.2, 0, -0.24), Vec3(-half.x(), 0, -0.34)}) {
            for (const double side : {1, -1}) {
                const Vec3 local(side * (half.x() + corner.x()), 0, corner.z() - half.z());
                const std::optional<Curve> way =
                    round_it.is_clear(Curve({pose.mark.to_world(local), drawn.to_world(local)}))
                        ? ground.way(drawn.to_world(local), front_of(drawn).at)
                        : std::nullopt;
                if (way && way->length() < 2.2) nooks.push_back({seat, drawn_by(tucked), drawn, *way});
            }
            if (!nooks.empty()) return nooks;
        }
    }
    return nooks;
}

/// The actor stands at its back, and walks as far as it is moved.
void lead_chair(Performer& who, StepId step, PropId seat, const Vec3& to) {
    const scene::StagedProp& prop = who.stage[seat];
    const scene::PropPose before = who.world.pose(seat);
    const Vec3 local = before.mark.to_local(who.now.mark.at);
    const Vec3 move = to - before.mark.at;
    const Vec3 faces = before.mark.to_world({0, 0, 1.1});
    ask_for_room(who, Curve({before.mark.at, to, who.now.mark.at + move, who.now.mark.at}));
    const motionlib::Lap lap{.curve = Curve({who.now.mark.at, who.now.mark.at + move}),
                             .gait = move.dot(scene::ahead(before.mark.facing)) < 0
                                         ? motionlib::Gait::walk_backward
                                         : motionlib::Gait::walk,
                             .speed = 0.8,
                             .faces = faces};
    motionlib::Side side = local.x() < -0.1 ? motionlib::left : motionlib::right;
    if (who.now.holding[side] && !who.now.holding[opposite(side)]) side = opposite(side);
    const Vec3 grip =
        before.mark.to_world({std::clamp(local.x(), -0.35 * prop.size.x(), 0.35 * prop.size.x()),
                              prop.size.y() + 0.07, -prop.size.z() / 2 - 0.04});
    const motionlib::Leading leading{
        lap.curve, side, [=](double share) { return Mark{grip + share * move, before.mark.facing}; }};

    who.pause(step, 0.5 * motionlib::time_to_take_hold);
    Task& task = who.add_lap({.step = step, .prop = seat, .sweep = sweep_of(who, seat, before.mark.at, to)},
                             lap, scene::yaw_of(faces - lap.curve.back()));
    std::get<LapWork>(task.work).leads = [=](Span span,
                                             motionlib::Animation& animation) -> PropTrack::value_type {
        return {span.start, [=, share_at = lead(leading, span, animation)](double time) {
                    return moved_to(before, before.mark.at, to, share_at(time));
                }};
    };
    who.world.put(seat, moved_to(before, before.mark.at, to, 1));
}

/// With the seat, if `takes_it_along`.
Task& shift_to(Performer& who, StepId step, const Mark& mark, bool takes_it_along) {
    const PropId seat = who.now.perch->prop;
    Task task{.skill = shift_on_seat(who.body, who.now.keys.back(), who.now.mark, mark),
              .step = step,
              .prop = seat};
    if (takes_it_along) {
        const scene::PropPose before = who.world.pose(seat);
        const Vec3 to = before.mark.at + mark.at - who.now.mark.at;
        task.sweep = sweep_of(who, seat, before.mark.at, to);
        task.change = [=, seconds = task.skill.phases[0].seconds](
                          const motionlib::Clock& clock) -> PropTrack::value_type {
            return {clock.start(), [=](double time) {
                        return moved_to(before, before.mark.at, to, scene::ease(clock(time), 0, seconds));
                    }};
        };
        who.world.put(seat, moved_to(before, before.mark.at, to, 1));
    }
    who.now.mark = mark;
    return who.start(std::move(task));
}

/// Facing the table all the way.
void edge_along(Performer& who, StepId step, PropId seat, const Curve& way, double facing) {
    ask_for_room(who, way);
    who.add_lap({.step = step, .prop = seat},
                {.curve = way, .speed = 0.6, .faces = who.world.pose(seat).mark.to_world({0, 0, 2})}, facing);
}

/// The last posture on the way to that one in which the feet are on the floor.
PostureId sitting_before(const scene::Posture& posture) {
    return posture.lies_on_seat() && posture.from->on_seat ? sitting_before(*posture.from) : posture.id;
}

/// Where a chair is drawn out into a neighbour's way in, their sitters take turns. `first` is the task that
/// waits.
void wait_for_neighbours(Performer& who, TaskId first) {
    const auto blocks = [](const Nook& one, const Nook& other) {
        return other.way_in.nearest(one.drawn.at).distance < 2 * edging.radius + 0.05;
    };
    for (const ActorId other : who.stage.actor_ids()) {
        const std::optional<Nook>& theirs = who.world.actors[other].nook;
        if (!theirs || theirs->seat == who.now.nook->seat ||
            !(blocks(*theirs, *who.now.nook) || blocks(*who.now.nook, *theirs)))
            continue;
        const std::optional<TaskId> last = who.world.records[theirs->seat].last_use;
        if (last && *last < first)
            who.work.graph.orderings.push_back({Ordering::Kind::soft_end_to_start, *last, first});
    }
}

void sit_at_table(Performer& who, StepId step, const Nook& nook, PostureId posture) {
    const TaskId first = who.work.graph.next_task_id();
    lead_chair(who, step, nook.seat, nook.drawn.at);
    const Mark front = place_at(who, nook.seat, nook.drawn, who.stage[nook.seat].kind->places.front());
    edge_along(who, step, nook.seat, nook.way_in, front.facing);
    who.now.nook = nook;
    wait_for_neighbours(who, first);
    who.world.occupy(who.actor, {nook.seat, who.now.mark});
    who.change_posture(step, posture);
    shift_to(who, step, {who.now.mark.at + nook.tucked.at - nook.drawn.at, front.facing}, true).to = 1;
}

}  // namespace

void take_seat(Performer& who, PostureId posture) {
    const PropId seat = *who.call.prop;
    const scene::StagedProp& prop = who.stage[seat];
    if (!prop.kind->seats.empty()) return get_in(who);
    const auto give_up = [&](const std::string& why) {
        who.fail(why);
        who.stand_by();
    };
    const std::vector<Vec3> taken = places_taken_on(who, seat);
    if (who.world.records[seat].taken_by().value_or(who.actor) != who.actor ||
        taken.size() >= (who.stage[posture].lies_on_seat() ? 1 : prop.kind->sitters))
        return give_up(fmt::format("the {} is taken", prop.name));
    if (who.now.perch && who.now.perch->prop == seat && who.stage[who.now.posture].on_seat) {
        if (who.now.posture == posture) return who.stand_by();
        change_posture_on_seat(who, who.add_step(scene::all_but_the_head), posture).to = 1;
        return;
    }
    if (is_in_a_nook(who)) get_ready_to_walk(who);
    who.expect_to_wait_for(seat);

    const Mark& mark = who.world.pose(seat).mark;
    std::vector<Spot> spots;
    for (const scene::Kind::Place& place : prop.kind->places) {
        const auto is_there = [&](const Vec3& other) {
            return (other - place_at(who, seat, mark, place).at).norm() < shoulders_apart;
        };
        if (!place.is_entry || std::ranges::any_of(taken, is_there)) continue;
        const scene::Kind::Place& rest = prop.resting_place(place, false);
        if (&rest == &place || can_sit_on(who, seat, place_at(who, seat, mark, rest)))
            spots.push_back({place_at(who, seat, mark, place), &rest == &place ? 0 : swivelling});
    }
    const bool may_be_drawn =
        prop.kind->is("draws-out") && !prop.kind->places.empty() &&
        !who.world.ground().is_clear(place_at(who, seat, mark, prop.kind->places.front()).at);
    const std::vector<Nook> nooks = may_be_drawn ? nooks_of(who, seat) : std::vector<Nook>();
    const auto start_of = [&](const Nook& nook) -> Vec3 {
        return nook.way_in.front() + mark.at - nook.drawn.at;
    };
    for (const Nook& nook : nooks)
        spots.push_back({{start_of(nook), scene::yaw_of(mark.to_world({0, 0, 1.1}) - start_of(nook))},
                         drawing_out + (is_free_of_people(who, nook.way_in) ? 0 : swivelling)});
    keep_those_by(who, mark.at, spots);
    const std::optional<Mark> best = best_spot(who, std::move(spots));
    if (!best) return give_up(fmt::format("{} cannot reach the {}", who.name(), prop.name));
    const auto nook = std::ranges::find_if(
        nooks, [&](const Nook& each) { return scene::level(start_of(each) - best->at).isZero(); });

    if (!go_to(who, *best,
               fmt::format("{} asks {} to {} on {}", who.source(), who.name(),
                           scene::spoken(who.action().name), who.name_of(grammar::entity_of(seat)))))
        return who.stand_by();
    get_ready_to_walk(who);
    const StepId step = who.add_step(scene::all_but_the_head);
    nook != nooks.end() ? sit_at_table(who, step, *nook, posture) : settle_on_seat(who, step, posture);
}

void settle_on_seat(Performer& who, StepId step, PostureId posture) {
    const PropId seat = *who.call.prop;
    who.world.occupy(who.actor, {seat, who.now.mark});
    const Mark rest = resting_mark(who, seat, who.now.mark, who.stage[posture].lies_on_seat());
    if ((rest.at - who.now.mark.at).norm() < same_place) {
        who.change_posture(step, posture).to = 1;
        return;
    }
    who.change_posture(step, sitting_before(who.stage[posture]));
    (who.now.posture == posture ? shift_to(who, step, rest, false)
                                : change_posture_on_seat(who, step, posture))
        .to = 1;
}

Task& change_posture_on_seat(Performer& who, StepId step, PostureId posture) {
    const bool lies = who.stage[posture].lies_on_seat();
    if (lies == who.stage[who.now.posture].lies_on_seat()) return who.change_posture(step, posture);
    const Mark foot = who.now.perch->foot.value_or(who.now.mark);
    const Mark end = lies ? resting_mark(who, who.now.perch->prop, foot, true) : foot;
    return who.change_posture(
        step, posture, (end.at - who.now.mark.at).norm() < same_place ? std::nullopt : std::optional(end));
}

void find_way_off_the_seat(Performer& who) {
    if (!who.now.perch || who.now.perch->foot || !who.stage[who.now.posture].on_seat) return;
    const PropId seat = who.now.perch->prop;
    const scene::Kind& kind = *who.stage[seat].kind;
    const Mark& mark = who.world.pose(seat).mark;
    std::optional<Mark>& foot = who.now.perch->foot =
        kind.seats.empty() ? who.now.mark : entry_of(who.stage[seat], who.now.perch->seat, mark);
    if (!kind.seats.empty()) return;
    if (who.world.ground().is_clear(foot->at)) return;
    if (const std::vector<Nook> nooks = kind.is("draws-out") ? nooks_of(who, seat) : std::vector<Nook>();
        !nooks.empty()) {
        who.now.nook = nooks.front();
        foot->at = nooks.front().way_in.back();
        return;
    }
    const auto is_free = [&](const scene::Kind::Place& it) {
        return it.is_entry && who.world.ground().is_clear(place_at(who, seat, mark, it).at);
    };
    if (const auto side = std::ranges::find_if(kind.places, is_free); side != kind.places.end())
        foot = place_at(who, seat, mark, *side);
}

void come_to_the_edge(Performer& who, StepId step) {
    find_way_off_the_seat(who);
    const Mark foot = who.now.perch->foot.value_or(who.now.mark);
    if ((foot.at - who.now.mark.at).norm() < same_place) return;
    if (is_in_a_nook(who)) wait_for_neighbours(who, who.work.graph.next_task_id());
    const scene::Posture& posture = who.stage[who.now.posture];
    posture.lies_on_seat() ? change_posture_on_seat(who, step, sitting_before(posture))
                           : shift_to(who, step, foot, is_in_a_nook(who));
}

bool is_in_a_nook(const Performer& who) {
    const Mark& feet = who.now.perch ? who.now.perch->foot.value_or(who.now.mark) : who.now.mark;
    return who.now.nook && (feet.at - who.now.nook->way_in.back()).norm() < same_place;
}

void leave_nook(Performer& who) {
    const Nook nook = *who.now.nook;
    const std::string because =
        fmt::format("{} leaves {}", who.name(), who.name_of(grammar::entity_of(nook.seat)));
    const std::vector<Vec3>& points = nook.way_in.points();
    edge_along(who, who.insert_step(who.serving(scene::Need::travelling), scene::both_legs, because),
               nook.seat, Curve({points.rbegin(), points.rend()}),
               scene::yaw_of(nook.drawn.to_world({0, 0, 1.1}) - points.front()));
    const ActionId pushing = who.serving(scene::Need::pushing);
    const std::string& id = who.stage[nook.seat].id;
    if ((who.world.pose(nook.seat).mark.at - nook.drawn.at).norm() < same_place &&
        !who.world.records[nook.seat].taken_by() && !who.is_forbidden(pushing, id) &&
        !objection_to(who.show, who.actor, {pushing, nook.seat}))
        lead_chair(who, who.insert_step(pushing, scene::all_but_the_head, because, id), nook.seat,
                   nook.tucked.at);
}

}  // namespace cueline::director
