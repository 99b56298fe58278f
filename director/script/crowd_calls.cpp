#include "director/script/crowd_calls.h"

#include <set>
#include <utility>

#include "director/script/calls.h"

namespace cueline::director {
namespace {

constexpr double brief_pause = 0.1;  // seconds

/// The task with which the leader comes to that point of a motion. Null if there is none.
const Task* task_from(const Show& show, const grammar::MotionPoint& point) {
    const std::optional<StepId> step = show.graph.step_of_motion[point.motion];
    if (!step) return nullptr;
    const std::vector<Task>& tasks = show.graph.lanes[show.graph.steps[*step].step.actor].tasks;
    const auto found = std::ranges::find_if(
        tasks, [&](const Task& task) { return task.step == *step && task.from > point.share - 1e-6; });
    return found == tasks.end() ? nullptr : &*found;
}

/// Whether the motion is a path that the leader has found shut.
bool is_blocked(const Show& show, std::size_t motion) {
    const std::optional<StepId> step = show.graph.step_of_motion[motion];
    const grammar::Motion& drawn = show.setup.tree.motions[motion];
    return step && drawn.travels && !drawn.flies &&
           std::ranges::none_of(show.graph.lanes[show.graph.steps[*step].step.actor].tasks,
                                [&](const Task& task) {
                                    return task.step == *step && task.lap() != nullptr && task.to > 1 - 1e-6;
                                });
}

/// When a task gets going, after any hold at its start. None for a lap that is come to in mid-stride.
std::optional<double> time_of_setting_off(const Slot& slot) {
    if (slot.knots.empty()) return std::nullopt;
    const auto moving = std::ranges::find_if(
        slot.knots, [&](const motionlib::Clock::Knot& knot) { return knot.natural > slot.knots[0].natural; });
    return std::prev(moving)->time;
}

/// When the first thing that is drawn for the crowd starts.
double end_of_pastime(const Show& show, const CastCrowd& crowd) {
    for (const Task& task : show.graph.lanes[crowd.leader()].tasks) {
        if (show.graph.call_of(task.step).drawn != nullptr)
            return time_of_setting_off(show.schedule[task]).value_or(show.schedule[task].start);
    }
    return 0;
}

/// How much faster than its stroke's `speed` the leader goes in that motion, for a duration or a cue.
double leaders_pace(const Show& show, std::size_t motion) {
    const std::optional<StepId> step = show.graph.step_of_motion[motion];
    if (!step || (!show.graph.call_of(*step).manner.duration && show.graph.cued_shares[motion].empty()))
        return 1;
    double natural = 0;
    double taken = 0;
    const Slot* journey = nullptr;
    for (const Task& task : show.graph.lanes[show.graph.steps[*step].step.actor].tasks) {
        if (task.lap() == nullptr) continue;
        const Slot& slot = show.schedule[task];
        if (!slot.knots.empty()) journey = &slot;
        if (task.step != *step || journey == nullptr) continue;
        const double speed = task.lap()->lap.speed;
        for (std::size_t i = 1; i < journey->knots.size(); ++i) {
            const motionlib::Clock::Knot& from = journey->knots[i - 1];
            const motionlib::Clock::Knot& to = journey->knots[i];
            const double middle = (from.time + to.time) / 2;
            if (to.natural == from.natural || middle < slot.start || middle > slot.end) continue;
            natural += (to.natural - from.natural) * slot.speed.value_or(speed) / speed;
            taken += to.time - from.time;
        }
    }
    return taken > 0 ? natural / taken : 1;
}

}  // namespace

CrowdCalls CrowdCalls::following_their_leaders(const Show& show) {
    CrowdCalls calls(show);
    calls.plan_pastimes(true, 0);
    // Where the leader cannot get through, the others stay as they are.
    std::set<ActorId> stopped;
    for (const CastCrowd& crowd : show.setup.crowds) {
        for (const CastCrowd::Following& following : crowd.followings) {
            if (is_blocked(show, following.led_from.motion)) stopped.insert(following.actor);
            if (!stopped.contains(following.actor)) calls.followings_.push_back(following);
        }
    }
    return calls;
}

CrowdCalls CrowdCalls::passing_the_time(const Show& show, double until) {
    CrowdCalls calls(show);
    calls.plan_pastimes(false, until);
    return calls;
}

void CrowdCalls::plan_pastimes(bool of_those_drawn_for, double until) {
    const StandingRoom room(show_.stage().set);
    TakenPlaces taken;
    for (const ActorId actor : show_.stage().actor_ids()) {
        const Vec3& first = show_.stage()[actor].mark.at;
        const Vec3& last = show_.world.actors[actor].mark.at;
        taken.take(first);
        if (last != first) taken.take(last);
    }
    for (const CastCrowd& crowd : show_.setup.crowds) {
        if (crowd.is_drawn_for != of_those_drawn_for) continue;
        const double end = crowd.is_drawn_for ? end_of_pastime(show_, crowd) : until;
        std::ranges::copy(plan_pastime(show_, crowd, end, room, taken), std::back_inserter(doings_));
    }
}

ActionCall CrowdCalls::pause_of(ActorId actor) const {
    const ActionId pausing = show_.setup.actions().serving(scene::Need::pausing);
    return {.action = pausing,
            .asked = pausing,
            .actor = actor,
            .manner = {.seconds = brief_pause},
            .origin = {.id = show_.stage()[show_.stage().billed_as(actor)].id}};
}

ActionCall CrowdCalls::call_for(const Doing& doing) const {
    const Landmark& landmark = *landmarks_[doing.actor];
    ActionCall call{.action = doing.action,
                    .asked = doing.action,
                    .actor = doing.actor,
                    .goal = doing.goal,
                    .manner = {.speed = doing.speed, .energy = doing.energy},
                    .seed = show_.setup.scene.seed * 7919 + doings_.size(),
                    .after = landmark.task,
                    .gap = std::max(doing.time - landmark.time, 0.0),
                    .expected_start = doing.time,
                    .origin = {.id = show_.stage()[show_.stage().billed_as(doing.actor)].id}};
    if (show_.stage()[doing.action].motion.generator == scene::Generator::gait) {
        call.destination = {*doing.place};
    } else {
        call.aim = doing.place;
    }
    return call;
}

ActionCall CrowdCalls::call_for(const CastCrowd::Following& following) {
    const Setup& setup = show_.setup;
    ActionCall call = call_for_motion(setup, following.actor, {following.motion});

    // A delay and a duration are the leader's, and reach the others through the leader's times.
    call.origin.delay = 0;
    call.manner.duration.reset();
    for (ActionCall& rider : call.riders) {
        rider.origin.delay = 0;
        rider.manner.duration.reset();
    }
    if (call.drawn->travels && !call.drawn->flies) {
        const auto [pace, is_new] = paces_.try_emplace(following.led_from.motion);
        if (is_new) pace->second = leaders_pace(show_, following.led_from.motion);
        const motionlib::Body& leader = setup.body(setup.stage.billed_as(following.actor));
        call.manner.speed = call.manner.speed.value_or(1) * pace->second *
                            motionlib::cruising_speed(leader, {}) /
                            motionlib::cruising_speed(setup.body(following.actor), {});
    }
    const Task* led_by = task_from(show_, following.led_from);
    const bool is_from_rest = led_by != nullptr && !(call.drawn->flies && call.drawn->from > 0);
    if (const auto time = is_from_rest ? time_of_setting_off(show_.schedule[*led_by]) : std::nullopt) {
        call.expected_start = *time + following.lag;
        call.after = led_by->id;
        call.gap = call.expected_start - show_.schedule[*led_by].end;
    }
    return call;
}

std::optional<ActionCall> CrowdCalls::next_call() {
    // Without a pause after it, a stroll would run on into the next.
    if (to_pause_) return pause_of(*std::exchange(to_pause_, std::nullopt));
    if (!doings_.empty()) {
        const Doing doing = doings_.front();
        if (!landmarks_[doing.actor]) {
            landmarks_[doing.actor] = {show_.graph.next_task_id(), show_.free_at(doing.actor) + brief_pause};
            return pause_of(doing.actor);
        }
        doings_.pop_front();
        ActionCall call = call_for(doing);
        if (call.destination) to_pause_ = doing.actor;
        return call;
    }
    if (followings_.empty()) return std::nullopt;
    is_drawn_ = true;
    ActionCall call = call_for(followings_.front());
    followings_.pop_front();
    return call;
}

}  // namespace cueline::director
