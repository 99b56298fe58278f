#include "director/staging/props/prop_tasks.h"

#include <utility>

#include <fmt/format.h>

#include "director/staging/generators.h"
#include "director/staging/key_poses.h"
#include "director/staging/planning/goal_planning.h"
#include "director/staging/props/containers.h"
#include "director/staging/props/doors.h"
#include "director/staging/props/push_geometry.h"
#include "director/staging/props/seats.h"
#include "director/staging/travel/standing_people.h"
#include "director/staging/travel/standing_places.h"
#include "director/staging/travel/walking.h"
#include "director/state/limb_claims.h"
#include "motionlib/generators/prop_work.h"
#include "scene/easing.h"
#include "scene/interiors.h"

namespace cueline::director {
namespace {

using motionlib::Clock;
using motionlib::Side;
using scene::Mark;
using scene::PropPose;
using scene::radians;

constexpr double widest_reach = radians(55);  // to one side, without turning the feet

Mount upright_in(Side side, const Mark& grip) {
    return {scene::Socket::hand,
            side,
            true,
            {grip.at, scene::Quat(Eigen::AngleAxisd(grip.facing, Vec3::UnitY()))}};
}

PropPose put_in_state(WorldState& world, PropId prop, const scene::PropState& state) {
    PropPose pose = world.pose(prop);
    pose.state = state;
    return put_in_pose(world, prop, std::move(pose));
}

/// The action whose key poses play a kind's verb. Null if a hand goes to the grip instead.
const scene::Action* poses_for(const Performer& who, const scene::Kind::Business* business, bool is_held) {
    if (business != nullptr && business->skill) {
        const scene::Action& named = who.stage[who.stage.actions->find(*business->skill).value()];
        if (!named.keys.empty()) return &named;
    }
    const scene::Action& own = who.action();
    if (business == nullptr && !own.keys.empty() && (is_held || !own.prop || !own.prop->is_held)) return &own;
    return is_held ? &who.stage[who.serving(scene::Need::handling_in_hand)] : nullptr;
}

/// The first that does, or else the hinge.
std::optional<scene::MovingId> part_that_moves(const scene::Kind& kind, const PropPose& before,
                                               const PropPose& after) {
    Eigen::Index part = 0;
    return (after.swings - before.swings).cwiseAbs().maxCoeff(&part) > 0 ? scene::MovingId(std::size_t(part))
                                                                         : kind.hinge();
}

/// Has the lamps that a switch works come on or go off at the moment at which it does.
void switch_lamps(WorldState& world, PropId prop, bool on, Task& task) {
    for (const PropId lamp : lamps_worked_by(world.set().rooms, world.set().props, prop)) {
        const PropPose before = world.pose(lamp);
        PropPose after = before;
        after.state[std::string(scene::on_state)] = on;
        world.put(lamp, after);
        task.contents.emplace_back(
            lamp, [=, change = task.change](const Clock& clock) -> PropTrack::value_type {
                const PropTrack::value_type its = change(clock);
                return {its.first, [=](double time) {
                            return its.second(time).is(scene::on_state) == on ? after : before;
                        }};
            });
    }
}

void mount(Performer& who, PostureId posture) {
    const PropId id = *who.call.prop;
    const scene::StagedProp& prop = who.stage[id];
    const PropPose& pose = who.world.pose(id);
    get_ready_to_walk(who);
    const StepId step = who.add_step(scene::all_but_the_head);
    if (posture != scene::standing) return settle_on_seat(who, step, posture);
    const Mark foot = who.now.mark;
    who.world.occupy(who.actor, {id, foot});
    const Mark top = who.now.mark = {prop.top(pose), foot.facing};
    const double reach = scene::level(pose.mark.at - foot.at).norm();
    who.start({.skill = prop.kind->is("rungs") ? climb_ladder(who.body, foot, top, reach, true)
                                               : climb(who.body, foot, top),
               .step = step,
               .to = 1,
               .prop = id});
    // A ladder that leads to a floor has done its work.
    if (std::abs(who.world.set().floor_at(top.at) - top.at.y()) <= 0.05) who.world.vacate(who.actor);
}

/// It goes back into the hand as it was held before it was put on.
void take_off(Performer& who, PropId prop) {
    PropRecord& record = who.world.records[prop];
    const Mount worn = *std::exchange(record.worn, std::nullopt);
    const Vec3 place =
        socket_place(who.body, who.pose_at_rest(), worn.socket, worn.side, false).frame.position;
    const Side side = who.now.holding[worn.side] ? opposite(worn.side) : worn.side;
    const Vec3 wrist = place + scene::turned({outward(side) * 0.12, 0, 0.05}, who.now.mark.facing);
    Task task{.skill = handle(who.body, {who.now.mark, false, side, [=](double) { return wrist; }, 0.25, 1,
                                         who.energy()}),
              .step = who.add_step(arm_of(side), Binding::ik),
              .to = 1,
              .prop = prop,
              .takes = side,
              .load = load_of(who.stage[prop])};
    task.fastening = {upright_in(side, record.grip), task.skill.moment(0.5), 0.3};
    who.now.holding[side] = prop;
    who.start(std::move(task));
}

}  // namespace

bool has_hands_for(const Performer& who, PropId prop) {
    return takes_both_hands(who.stage[prop]) ? !who.now.holding[0] && !who.now.holding[1]
                                             : !who.now.has_full_hands();
}

Side free_hand(const Performer& who, const Vec3& grip) {
    if (who.call.prop && takes_both_hands(who.stage[*who.call.prop])) return motionlib::left;
    const Side nearer = who.now.mark.to_local(grip).x() > 0.08 ? motionlib::left : motionlib::right;
    const ActionCall& root = who.root;
    const Side side = !root.prop                                       ? nearer
                      : root.manner.bearing == grammar::Bearing::left  ? motionlib::left
                      : root.manner.bearing == grammar::Bearing::right ? motionlib::right
                      : root.drawn != nullptr && !root.drawn->errand   ? drawn_hand(root).value_or(nearer)
                                                                       : nearer;
    return who.now.holding[side] && !who.now.holding[opposite(side)] ? opposite(side) : side;
}

Task handling(Performer& who, StepId step, Side side, std::function<Vec3(double)> grip, double seconds,
              double hold) {
    if (who.is_standing()) who.face(step, grip(0), widest_reach);
    who.step(step).by = Binding::ik;
    const bool is_portable = who.call.prop && who.stage[*who.call.prop].kind->is("portable");
    const double thickness = is_portable ? who.stage[*who.call.prop].thickness() : 0.05;
    return {.skill = handle(who.body, {who.now.mark, who.is_standing(), side, std::move(grip), seconds, hold,
                                       who.energy(), scene::grip_round(thickness / who.body.arm_scale),
                                       !who.action().partner}),
            .step = step,
            .to = 1};
}

PropPose put_in_pose(WorldState& world, PropId prop, PropPose pose) {
    pose.swings = swings_at_rest(*world.set().props[prop].kind, pose);
    world.put(prop, pose);
    return pose;
}

PropChange becoming(const PropPose& pose, double at) {
    return [=](const Clock& clock) -> PropTrack::value_type {
        return {clock.time_of(at), [=](double) { return pose; }};
    };
}

void take_in_hand(Performer& who, Side side, PropId prop, const Vec3& wrist, Task& task) {
    PropRecord& record = who.world.records[prop];
    const Mark& base = who.world.pose(prop).mark;
    record.held_by = who.actor;
    record.grip = {Mark{wrist, who.now.mark.facing}.to_local(base.at), base.facing - who.now.mark.facing};
    who.now.holding[side] = prop;
    task.prop = prop;
    task.takes = side;
    task.load = load_of(who.stage[prop]);
    task.fastening = {upright_in(side, record.grip), task.skill.natural_time_at(0.5)};
    if (!takes_both_hands(who.stage[prop])) return;

    // It is turned square between the hands.
    who.now.holding[opposite(side)] = prop;
    record.grip = {place_in_hand(who.stage[prop], side),
                   record.grip.facing - std::remainder(record.grip.facing, scene::pi)};
    task.fastening = {upright_in(side, record.grip), task.fastening->at, 0.3};
}

void let_go_of(Performer& who, PropId prop, Task& task) {
    task.leaves = who.now.hand_holding(prop);
    std::ranges::replace(who.now.holding, std::optional(prop), std::optional<PropId>());
    who.world.records[prop].held_by.reset();
}

void grasp(Performer& who) {
    const PropId prop = *who.call.prop;
    if (who.world.records[prop].worn) return take_off(who, prop);
    Vec3 grip = who.stage[prop].grip(who.world.pose(prop), who.now.mark.at);
    const Side side = free_hand(who, grip);
    const StepId step = who.add_step(arm_of(side));
    if (who.is_standing()) who.face(step, grip, widest_reach);
    grip = who.world.pose(prop).mark.at -
           scene::turned(place_in_hand(who.stage[prop], side), who.now.mark.facing);
    Task task = handling(who, step, side, [=](double) { return grip; }, 0.25);
    take_in_hand(who, side, prop, grip, task);
    if (const std::optional<PlanStep>& planned = who.call.planned; planned && planned->leaves)
        task.change = becoming(put_in_state(who.world, prop, *planned->leaves), task.fastening->at);
    who.start(std::move(task));
}

void work_on(Performer& who, const scene::PropState& state) {
    const PropId id = *who.call.prop;
    const scene::StagedProp& prop = who.stage[id];
    const bool opens_or_shuts =
        PropPose{.state = state}.is(scene::open_state) != who.world.pose(id).is(scene::open_state);
    if (prop.kind->is("swings") && prop.kind->hinge() && opens_or_shuts && swing_door(who, state)) return;
    const auto listed = prop.kind->business.find(who.action().name);
    const scene::Kind::Business* business = listed != prop.kind->business.end() ? &listed->second : nullptr;
    const PropPose before = who.world.pose(id);
    const Vec3 from = who.now.mark.at;
    const std::optional<Side> holds_it = who.now.hand_holding(id);
    const Side side = holds_it.value_or(free_hand(who, prop.grip(before, from)));
    const scene::Action* poses = poses_for(who, business, holds_it.has_value());
    const StepId step = who.add_step(poses != nullptr ? limbs_of(poses->actor, hand_of(side)) : arm_of(side));
    PropPose after = before;
    after.state = state;
    after.swings = swings_at_rest(*prop.kind, after);

    // A slam does not slow down at the end.
    const bool shuts = after.swings.sum() < before.swings.sum();
    const double slam = shuts ? scene::ramp(who.energy(), 0.6, 1) : 0;
    const auto pose_at = [=](double share) {
        PropPose pose = share < (holds_it ? 0.5 : shuts ? 1 : 0.15) ? before : after;
        pose.swings = before.swings +
                      (after.swings - before.swings) * std::lerp(scene::ease(share), share * share, slam);
        return pose;
    };
    const std::optional<scene::MovingId> part = part_that_moves(*prop.kind, before, after);
    const std::optional<scene::Fitting> handle = part ? prop.kind->parts[*part].grip : std::nullopt;
    const auto grip = [=, local = handle ? handle->on(prop.size) : prop.grip_in_frame(before, from),
                       prop = prop](double share) { return prop.to_world(pose_at(share), local, part); };
    if (poses != nullptr && !holds_it && who.is_standing()) who.face(step, grip(0), radians(30));
    const scene::Kind::Business timing =
        business != nullptr ? *business
                            : scene::Kind::Business{.seconds = who.action().motion.seconds.value_or(0.3)};
    Task task = poses != nullptr ? key_pose_task(who, *poses, step, side)
                                 : handling(who, step, side, grip, timing.seconds, timing.hold);
    task.prop = id;
    if (opens_or_shuts && prop.kind->is("opening")) {
        for (const double share : {0.0, 0.35, 0.5, 0.65, 1.0}) {
            std::vector<scene::Block> leaves;
            prop.add_solids(pose_at(share), true, leaves);
            if (!leaves.empty()) task.sweep.push_back(leaves.front());
        }
    }
    task.change = [=, begins = task.skill.moment(0),
                   ends = task.skill.moment(1)](const Clock& clock) -> PropTrack::value_type {
        return {clock.start(), [=](double time) { return pose_at(scene::ramp(clock(time), begins, ends)); }};
    };
    move_contents(who.world, id, after, task);
    if (after.is(scene::on_state) != before.is(scene::on_state))
        switch_lamps(who.world, id, after.is(scene::on_state), task);
    who.world.put(id, after);
    who.start(std::move(task));
}

void carry_out_verb(Performer& who) {
    const PlanStep& step = *who.call.planned;
    if (step.mounts) return mount(who, *step.mounts);
    step.picks_up ? grasp(who) : work_on(who, *step.leaves);
}

void set_off(Performer& who, PropId prop, const scene::PropState& state) {
    const PropPose before = who.world.pose(prop);
    const PropPose after = put_in_state(who.world, prop, state);
    const double seconds = after.swings == before.swings ? 0.05 : 1.2;
    const auto change = [=](const Clock& clock) -> PropTrack::value_type {
        return {clock.start(), [=](double time) {
                    return PropPose{after.mark, after.state,
                                    before.swings + (after.swings - before.swings) *
                                                        scene::ease(clock(time), 0, seconds)};
                }};
    };
    who.start(
        {.skill = motionlib::idle(seconds), .step = who.tasks().back().step, .prop = prop, .change = change});
}

void push_along(Performer& who, const PushCourse& course) {
    const std::optional<ActorId> mate = who.call.partner();
    const scene::StagedProp& prop = who.stage[course.prop];
    const PropPose before = who.world.pose(course.prop);
    const double speed = (mate ? 0.4 : 0.48) * std::sqrt(motionlib::vigour(who.energy()));
    motionlib::Pushing pushing{
        .journey =
            {course.start,
             {{.curve = course.way, .speed = speed, .energy = 0.3, .sight = course.ahead / who.body.scale}},
             course.end.facing},
        .ahead = course.ahead,
        .face = pushing_gap - 0.05,
        .height = prop.size.y() + 0.02};
    pushing.route = std::make_shared<const motionlib::Route>(who.body, pushing.journey);
    const auto pose_at = [=](const Mark& load) {
        return PropPose{
            {load.at, before.mark.facing + load.facing - course.start.facing}, before.state, before.swings};
    };
    const auto lean_in = [&](Performer each, double aside) -> Task& {
        const bool leads = each.actor == who.actor;
        get_ready_to_walk(each);
        pushing.journey.aside = aside;
        const StepId step = leads ? each.add_step(scene::all_but_the_head)
                                  : each.insert_step(who.call.action, scene::all_but_the_head,
                                                     fmt::format("the {} needs two", prop.name), prop.id);
        each.step(step).ways = {course.way};
        each.now.mark = {course.end.to_world({aside, 0, 0}), course.end.facing};
        Task& task = each.start({.skill = motionlib::push(each.body, pushing),
                                 .step = step,
                                 .to = 1,
                                 .prop = leads ? std::optional(course.prop) : std::nullopt});
        task.prop = course.prop;
        return task;
    };
    std::vector<Vec3> swept = course.way.points();
    swept.push_back(course.destination());
    if (!mate) ask_for_room(who, scene::Curve(swept));
    Task& lead = lean_in(who, mate ? team_spread : 0);
    const int gaps = int(std::ceil(course.way.length() / 0.3));
    for (int i = 0; i < gaps; ++i) {
        const double gone = course.way.length() * i / gaps + course.ahead;
        lead.sweep.push_back(
            prop.bounds(i == 0 ? before
                               : pose_at({scene::Curve(swept).at(gone / scene::Curve(swept).length()),
                                          course.start.facing})));
    }
    lead.sweep.push_back(prop.bounds(pose_at({course.destination(), course.end.facing})));
    Task* help = mate ? &lean_in(who.as(*mate), -team_spread) : nullptr;
    lead.change =
        [=, body = who.show.setup.actors[who.actor].body](const Clock& clock) -> PropTrack::value_type {
        return {clock.start(), [=, load = course_of_load(*body, pushing, clock)](double time) {
                    return pose_at(load(time));
                }};
    };
    for (const auto& [share, door] :
         who.world.doors_on(scene::Curve({course.start.at, course.destination()}))) {
        if (const auto opened = who.world.records[door].last_use)
            who.work.graph.orderings.push_back({Ordering::Kind::end_to_start, *opened, lead.id});
    }
    if (help != nullptr) work_together(who.work.graph, lead, *help);
    move_contents(who.world, course.prop, pose_at({course.destination(), course.end.facing}), lead);
    who.world.put(course.prop, pose_at({course.destination(), course.end.facing}));
}

bool put_down_at(Performer& who, const Vec3& wanted) {
    const PropId prop = *who.call.prop;
    Vec3 place(wanted.x(), who.world.set().surface_at(wanted, &who.world.poses()), wanted.z());
    for (const PropId other : who.stage.prop_ids()) {
        if (who.stage[other].contains(who.world.pose(other), wanted))
            place.y() = who.stage[other].inside(who.world.pose(other)).at.y();
    }
    const std::string& name = who.stage[prop].name;
    if (!is_within_reach(who, place)) {
        const std::optional<Mark> mark = spot_to_reach(who, place, {0.5, 0.65, 0.8});
        if (!mark) who.fail(fmt::format("there is nowhere to stand to put the {} there", name));
        if (!mark || !go_to(who, *mark, fmt::format("{} puts the {} down there", who.source(), name)))
            return false;
    }
    const Side side = *who.now.hand_holding(prop);
    const bool is_a_way_to_put_down = who.action().motion.generator == scene::Generator::put_down;
    const StepId step = who.add_step_as(
        is_a_way_to_put_down ? who.call.action : who.serving(scene::Need::putting_down), arm_of(side));
    if (who.is_standing()) who.face(step, place, radians(30));

    const Mark grip = who.world.records[prop].grip;
    const Vec3 wrist = place - scene::turned(grip.at, who.now.mark.facing);
    PropPose pose = who.world.pose(prop);
    pose.mark = {place, who.now.mark.facing + grip.facing};
    Task task = handling(who, step, side, [=](double) { return wrist; }, 0.25);
    task.prop = prop;
    task.fastening = {std::nullopt, task.skill.moment(0.5)};
    task.change = becoming(pose, task.fastening->at);
    let_go_of(who, prop, task);
    who.start(std::move(task));
    who.world.put(prop, pose);
    return true;
}

}  // namespace cueline::director
