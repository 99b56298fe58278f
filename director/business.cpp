#include "director/business.h"

#include <fmt/format.h>

#include "director/errands.h"
#include "director/spots.h"
#include "motionlib/rig.h"
#include "motionlib/skills/business.h"
#include "scene/easing.h"

namespace cueline::director {
namespace {

using motionlib::Clock;
using motionlib::Side;
using scene::Mark;
using scene::Posture;
using scene::PropPose;
using scene::radians;
using Moving = std::shared_ptr<const motionlib::Animation>;

scene::Limbs arm_of(Side side) {
    return scene::limbs(side == motionlib::left ? scene::Limb::left_arm : scene::Limb::right_arm);
}

std::optional<Side> drawn_hand(const Performer& who) {
    if (who.motion().part == scene::Part::left_hand) return motionlib::left;
    return who.motion().part == scene::Part::right_hand ? std::optional(motionlib::right) : std::nullopt;
}

std::optional<Side> hand_holding(const Performer& who, std::size_t prop) {
    const auto found = std::ranges::find(who.now.holding, prop);
    return found == who.now.holding.end() ? std::nullopt
                                          : std::optional(Side(found - who.now.holding.begin()));
}

/// The one that was drawn on, or else the nearer, unless it is full.
Side free_hand(const Performer& who, const Vec3& grip) {
    const Side nearer = who.now.mark.to_local(grip).x() > 0.08 ? motionlib::left : motionlib::right;
    const Side side = who.motion().uses ? drawn_hand(who).value_or(nearer) : nearer;
    return who.now.holding[side] && !who.now.holding[opposite(side)] ? opposite(side) : side;
}

/// The task that brings a hand to a grip.
Task handling(Performer& who, std::size_t step, Side side, std::function<Vec3(double)> grip, double seconds,
              double hold = 1) {
    const bool standing = who.now.posture == Posture::stand;
    if (standing) who.face(step, grip(0), radians(55));
    who.board.performance.steps[step].by = Binding::ik;
    return {.skill = handle(who.body,
                            {who.now.mark, standing, side, std::move(grip), seconds, hold, who.energy()}),
            .step = step,
            .to = 1};
}

/// Where a held prop is once the wrist has gone from one mark to another.
PropPose carried(PropPose pose, const Mark& from, const Mark& to) {
    pose.mark = {to.to_world(from.to_local(pose.mark.at)), pose.mark.facing + to.facing - from.facing};
    return pose;
}

/// Gives a prop a new state, and its hinge the swing that goes with it. Returns the new pose.
PropPose put_in_state(World& world, std::size_t prop, const scene::PropState& state) {
    const scene::Kind& kind = *world.set().props[prop].kind;
    PropPose pose{world.props()[prop].mark, state};
    pose.swing = kind.hinge && pose.is(kind.hinge->state) ? 1 : 0;
    world.put(prop, pose);
    return pose;
}

/// From the middle of a task's work, the prop goes with the wrist, upright.
PropChange going_with(const Task& task, Side side, const PropPose& pose, const Mark& wrist) {
    return [=, middle = task.skill.moment(0.5)](const Clock& clock,
                                                const Moving& animation) -> PropTrack::value_type {
        return {clock.time_of(middle), [=](double time) {
                    ik::Pose body;
                    animation->sample(time, body);
                    const std::vector<ik::Frame> frames =
                        ik::forward_kinematics(animation->body().skeleton, body);
                    const Mark hand{frames[on_side(side, motionlib::joint::left_hand)].position,
                                    scene::yaw_of(frames[0].rotation * Vec3::UnitZ())};
                    return carried(pose, wrist, hand);
                }};
    };
}

PropChange becoming(const Task& task, const PropPose& pose) {
    return [=, middle = task.skill.moment(0.5)](const Clock& clock, const Moving&) -> PropTrack::value_type {
        return {clock.time_of(middle), [=](double) { return pose; }};
    };
}

void take(Performer& who, Task task, Side side, std::size_t prop, const Vec3& wrist) {
    World::Record& record = who.board.world.records[prop];
    record.taken_by = who.actor;
    record.held_at = {wrist, who.now.mark.facing};
    task.prop = prop;
    task.takes = side;
    task.change = going_with(task, side, who.board.world.props()[prop], record.held_at);
    who.now.holding[side] = prop;
    who.start(std::move(task));
}

void work_together(Blackboard& board, Task& first, Task& second) {
    second.turn = first.turn;
    board.orderings.push_back({Ordering::Kind::jointly, first.id, second.id});
}

}  // namespace

void work_on(Performer& who, std::size_t number, const std::string& action, const scene::PropState& state,
             const MakeStep& step) {
    World& world = who.board.world;
    const scene::StagedProp& prop = world.set().props[number];
    const auto listed = prop.kind->business.find(action);
    const scene::Kind::Business business =
        listed != prop.kind->business.end() ? listed->second : scene::Kind::Business{"handle"};
    const PropPose before = world.props()[number];
    const Vec3 from = who.now.mark.at;
    const std::optional<Side> holds_it = hand_holding(who, number);
    const Side side = holds_it.value_or(free_hand(who, prop.grip(before, from)));
    const std::size_t its_step = step(arm_of(side));
    const PropPose after = put_in_state(world, number, state);

    if (holds_it) {
        Task task{.skill = drink(who.body, side, who.energy()), .step = its_step, .to = 1, .prop = number};
        if (business.skill != "drink") task.skill = motionlib::nod(who.body, {});
        task.change = going_with(task, side, after, world.records[number].held_at);
        who.start(std::move(task));
        return;
    }
    // A slam does not slow down at the end.
    const double slam = after.swing < before.swing ? scene::ramp(who.energy(), 0.6, 1) : 0;
    const auto pose_at = [=](double share) {
        PropPose pose = share < (after.swing < before.swing ? 1 : 0.15) ? before : after;
        pose.swing = std::lerp(before.swing, after.swing, std::lerp(scene::ease(share), share * share, slam));
        return pose;
    };
    const auto grip = [=, local = prop.grip_in_frame(before, from), prop = prop](double share) {
        return prop.to_world(pose_at(share), local, true);
    };
    Task task = handling(who, its_step, side, grip, business.seconds, business.hold);
    task.prop = number;
    task.change = [=, begins = task.skill.moment(0), ends = task.skill.moment(1)](
                      const Clock& clock, const Moving&) -> PropTrack::value_type {
        return {clock.start(), [=](double time) { return pose_at(scene::ramp(clock(time), begins, ends)); }};
    };
    who.start(std::move(task));
}

void set_off(Performer& who, std::size_t number, const scene::PropState& state) {
    World& world = who.board.world;
    const PropPose before = world.props()[number];
    const PropPose after = put_in_state(world, number, state);
    const double seconds = after.swing == before.swing ? 0.05 : 1.2;
    const auto change = [=](const Clock& clock, const Moving&) -> PropTrack::value_type {
        return {clock.start(), [=](double time) {
                    return PropPose{
                        after.mark, after.state,
                        std::lerp(before.swing, after.swing, scene::ease(clock(time), 0, seconds))};
                }};
    };
    who.start({.skill = {.phases = {{seconds}}, .bake = [](const auto&, auto&) {}},
               .step = who.player.tasks.back().step,
               .prop = number,
               .change = change});
}

void grasp(Performer& who, std::size_t prop, const MakeStep& step) {
    const Vec3 grip = who.board.world.set().props[prop].grip(who.board.world.props()[prop], who.now.mark.at);
    const Side side = free_hand(who, grip);
    take(who, handling(who, step(arm_of(side)), side, [=](double) { return grip; }, 0.25), side, prop, grip);
}

void mount(Performer& who, std::size_t number, Posture posture, const MakeStep& make_step) {
    World& world = who.board.world;
    const scene::StagedProp& prop = world.set().props[number];
    const PropPose& pose = world.props()[number];
    who.get_ready_to_walk();
    const std::size_t step = make_step(all_but_the_head);
    const Mark foot = who.now.mark;
    world.records[number].taken_by = who.actor;
    who.player.perch = {number, foot};
    if (posture != Posture::stand) {
        who.change_posture(step, posture, keys_to(who.body, posture, prop.surface(pose) - foot.at.y())).to =
            1;
        return;
    }
    const Mark top{prop.top(pose), foot.facing};
    const double reach = scene::level(pose.mark.at - foot.at).norm();
    who.start({.skill = prop.kind->is("rungs") ? climb_ladder(who.body, foot, top, reach, true)
                                               : climb(who.body, foot, top),
               .step = step,
               .to = 1,
               .prop = number});
    who.now.mark = top;
    // A ladder that leads to a floor has done its work.
    if (std::abs(world.set().floor_at(top.at) - top.at.y()) > 0.05) return;
    who.player.perch.reset();
    world.records[number].taken_by.reset();
}

void push(const std::vector<Performer*>& team, const Shove& shove, const std::vector<MakeStep>& steps) {
    Performer& leader = *team[0];
    World& world = leader.board.world;
    const PropPose before = world.props()[shove.prop];
    const double speed = (team.size() > 1 ? 0.4 : 0.48) * std::sqrt(motionlib::vigour(leader.energy()));
    motionlib::Pushing pushing{
        .journey =
            {shove.start,
             {{.curve = shove.way, .speed = speed, .energy = 0.3, .sight = shove.ahead / leader.body.scale}},
             shove.end.facing},
        .ahead = shove.ahead,
        .face = pushing_gap - 0.05,
        .height = world.set().props[shove.prop].size.y() + 0.02};
    pushing.route = std::make_shared<const motionlib::Route>(leader.body, pushing.journey);
    const auto pose_at = [=](const Mark& load) {
        return PropPose{
            {load.at, before.mark.facing + load.facing - shove.start.facing}, before.state, before.swing};
    };

    std::vector<Task*> tasks;
    for (std::size_t i = 0; i < team.size(); ++i) {
        Performer& who = *team[i];
        who.get_ready_to_walk();
        pushing.journey.aside = team.size() == 1 ? 0 : i == 0 ? team_spread : -team_spread;
        Task task{.skill = motionlib::push(who.body, pushing), .step = steps[i](all_but_the_head), .to = 1};
        who.board.performance.steps[task.step].ways = {shove.way};
        if (i == 0) task.prop = shove.prop;
        tasks.push_back(&who.start(std::move(task)));
        tasks.back()->prop = shove.prop;
        who.now.mark = {shove.end.to_world({pushing.journey.aside, 0, 0}), shove.end.facing};
    }
    tasks[0]->change = [=, body = leader.player.body](const Clock& clock,
                                                      const Moving&) -> PropTrack::value_type {
        return {clock.start(), [=, load = course_of_load(*body, pushing, clock)](double time) {
                    return pose_at(load(time));
                }};
    };
    for (const auto& [share, door] : world.doors_on(scene::Curve({shove.start.at, shove.destination()}))) {
        if (const auto opened = world.records[door].last_use)
            leader.board.orderings.push_back({Ordering::Kind::cause, *opened, tasks[0]->id});
    }
    if (team.size() > 1) work_together(leader.board, *tasks[0], *tasks[1]);
    world.put(shove.prop, pose_at({shove.destination(), shove.end.facing}));
}

std::size_t ask(Performer& who, std::size_t other, std::size_t step) {
    const std::size_t first = who.board.task_count;
    if (who.now.posture == Posture::stand) who.face(step, who.board.players[other].now.mark.at, radians(45));
    const std::size_t id =
        who.start({.skill = wave(who.body, {.part = scene::Part::right_hand}), .step = step}).id;
    // One who is busy is left to finish first.
    const std::vector<Task>& theirs = who.board.players[other].tasks;
    if (!theirs.empty()) who.board.orderings.push_back({Ordering::Kind::cause, theirs.back().id, first});
    return id;
}

bool put_down_at(Performer& who, std::size_t prop, const Vec3& drawn) {
    World& world = who.board.world;
    const Vec3 place(drawn.x(), world.set().surface_at(drawn, &world.props()), drawn.z());
    const scene::StagedProp& staged = world.set().props[prop];
    if (!is_within_reach(who, place)) {
        const std::optional<Mark> mark = spot_to_reach(who, place, {0.5, 0.65, 0.8});
        if (!mark)
            who.report(
                fmt::format("cannot be done: there is nowhere to stand to put the {} there", staged.name));
        if (!mark || !go_to(who, *mark, fmt::format("{} puts the {} down there", who.source(), staged.name)))
            return false;
    }
    const Side side = *hand_holding(who, prop);
    const std::size_t step = who.drawn_step(arm_of(side));
    who.board.performance.steps[step].action = "release";
    who.board.performance.steps[step].target = staged.id;
    if (who.now.posture == Posture::stand) who.face(step, place, radians(30));

    World::Record& record = world.records[prop];
    PropPose pose = world.props()[prop];
    const double turned_by = who.now.mark.facing - record.held_at.facing;
    const Vec3 wrist = place + scene::turned(record.held_at.at - pose.mark.at, turned_by);
    pose.mark = {place, pose.mark.facing + turned_by};
    Task task = handling(who, step, side, [=](double) { return wrist; }, 0.25);
    task.prop = prop;
    task.leaves = side;
    task.change = becoming(task, pose);
    who.start(std::move(task));
    who.now.holding[side].reset();
    record.taken_by.reset();
    world.put(prop, pose);
    return true;
}

bool put_down(Performer& who) {
    const grammar::Motion& motion = who.motion();
    const std::optional<Side> side = drawn_hand(who);
    if (motion.action == "release") {
        const std::optional<std::size_t> held = side && who.now.holding[*side]
                                                    ? who.now.holding[*side]
                                                    : std::max(who.now.holding[0], who.now.holding[1]);
        if (!held) who.report(fmt::format("cannot be done: {} is holding nothing", who.name()));
        if (!held || !put_down_at(who, *held, motion.curve.back())) stand_by(who);
        return true;
    }
    if (!side || !who.now.holding[*side] || motion.target || motion.prop == who.now.holding[*side])
        return false;
    const World& world = who.board.world;
    const Vec3& end = motion.curve.back();
    const bool to_a_place = motion.action == "reach" || motion.action == "point" ||
                            (motion.uses && world.set().props[*motion.prop].kind->is("surface"));
    if (!to_a_place || who.stroke().as || end.y() - world.set().surface_at(end, &world.props()) > 0.3)
        return false;
    if (!put_down_at(who, *who.now.holding[*side], end)) stand_by(who);
    return true;
}

void meet_hands(Performer& who) {
    Performer other(who.board, *who.motion().target, who.serves);
    const Side side = drawn_hand(who).value_or(motionlib::right);
    const std::optional<std::size_t> gift = who.now.holding[side]           ? who.now.holding[side]
                                            : who.motion().action == "give" ? who.now.holding[opposite(side)]
                                                                            : std::nullopt;
    const std::string because = fmt::format("{} holds out a hand to {}", who.name(), other.name());
    const double apart = 0.85 * (who.body.arm_scale + other.body.arm_scale) / 2;
    if (const double gap = (other.now.mark.at - who.now.mark.at).norm(); gap > 1.25 * apart) {
        const std::optional<Mark> mark = spot_to_reach(who, other.now.mark.at, {apart, 1.2 * apart});
        if (!mark) who.report(fmt::format("cannot be done: there is nowhere to stand by {}", other.name()));
        if (!mark || !go_to(who, *mark, because)) return stand_by(who);
    }
    if (gift && other.now.holding[0] && other.now.holding[1]) {
        who.report(fmt::format("cannot be done: {}'s hands are full", other.name()));
        return stand_by(who);
    }
    who.stand_up();
    // The other gets ready as the hand comes near, and no sooner.
    const std::size_t first = who.board.task_count;
    other.stand_up();
    if (const double angle = turn_toward(other.now.mark, who.now.mark.at); std::abs(angle) > radians(8))
        other.pivot(other.inserted_step("turn", both_legs, because), angle);
    if (first < who.board.task_count && !who.player.tasks.empty())
        who.board.orderings.push_back({Ordering::Kind::courtesy, who.player.tasks.back().id, first, -1.5});
    const Side own = gift ? *hand_holding(who, *gift) : side;
    const Side theirs = gift && other.now.holding[own] ? opposite(own) : own;
    const std::size_t step = who.drawn_step(arm_of(own));
    who.board.performance.steps[step].action = gift ? "give" : "handshake";
    const std::size_t answer = other.inserted_step(
        gift ? "grasp" : "handshake", arm_of(theirs), because,
        gift ? who.board.world.set().props[*gift].id : who.board.performance.stage.cast[who.actor].id);
    who.face(step, other.now.mark.at, radians(8));

    // Palm to palm, the wrists are a hand's length apart.
    const Vec3 middle = (who.now.mark.at + other.now.mark.at) / 2 +
                        Vec3(0, 0.74 * (who.body.shoulder_height + other.body.shoulder_height) / 2, 0);
    const double shaking = gift ? 0 : 0.035 * motionlib::vigour(who.energy());
    const auto wrist_of = [&](const Performer& each, Side hand) {
        const Vec3 wrist = middle + scene::turned({outward(hand) * 0.015, 0, -0.085}, each.now.mark.facing);
        return [=](double share) -> Vec3 {
            return wrist +
                   Vec3::UnitY() * shaking * std::sin(6 * scene::pi * share) * std::sin(scene::pi * share);
        };
    };
    const double seconds = gift ? 0.4 : 1.3;
    Task offer = handling(who, step, own, wrist_of(who, own), seconds);
    Task reply = handling(other, answer, theirs, wrist_of(other, theirs), seconds);
    if (gift) offer.leaves = own;
    who.start(std::move(offer));
    if (gift) {
        World& world = who.board.world;
        const Mark hand{wrist_of(who, own)(0), who.now.mark.facing};
        world.put(*gift, carried(world.props()[*gift], world.records[*gift].held_at, hand));
        who.now.holding[own].reset();
        take(other, std::move(reply), theirs, *gift, wrist_of(other, theirs)(0));
    } else {
        other.start(std::move(reply));
    }
    work_together(who.board, who.player.tasks.back(), other.player.tasks.back());
}

}  // namespace cueline::director
