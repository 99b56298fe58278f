#include "director/bake/bake.h"

#include <utility>

#include "director/acting/gaze.h"
#include "director/bake/attachments.h"
#include "motionlib/generators/prop_work.h"
#include "scene/parallel.h"

namespace cueline::director {
namespace {

using PropChanges = std::vector<std::pair<PropId, Tracks::Change>>;

/// A cue may have laid a gesture over a motion of the whole body, so that it is no longer made on its mark.
bool is_carried(const Schedule& schedule, std::span<const Task> tasks, const Span& gesture) {
    constexpr double margin = 0.05;  // seconds
    return std::ranges::any_of(tasks, [&](const Task& task) {
        return !task.is_gesture() && schedule[task].start < gesture.end - margin &&
               schedule[task].end > gesture.start + margin;
    });
}

/// From that time until the first of the later tasks that leaves it.
void hold_until_left(const Schedule& schedule, double start, std::span<const Task> later,
                     motionlib::Side side, const motionlib::Load& load, motionlib::Animation& animation) {
    const auto leaving = std::ranges::find(later, side, &Task::leaves);
    const Span left = leaving == later.end() ? Span{HUGE_VAL, HUGE_VAL} : Span(schedule[*leaving]);
    carry(animation, side, {start, left.start + 0.4}, load);
    if (load.box) carry_with_the_other_hand(animation, {start, left.end}, *load.box);
}

/// A contact of a pose that lasts is kept for as long as the pose is.
TimedContact timed(const Show& show, const Task& task, motionlib::HandContact contact, ActorId on) {
    const motionlib::Clock clock(show.schedule[task].knots);
    if (!task.is_gesture() || !task.gesture()->lasts) return {contact, on, clock};
    constexpr double for_ever = 1e6;  // seconds
    const double way_out = task.skill.release;
    const double lets_go =
        std::clamp(end_of_pose(show.graph, show.schedule, task) - way_out / 2, clock.end(), for_ever);
    contact.times = {clock.time_of(contact.times[0]), clock.time_of(contact.times[1]), lets_go,
                     lets_go + way_out};
    return {contact, on, motionlib::Clock({{0, 0}, {contact.times[3], contact.times[3]}})};
}

/// Those of the actor's tasks from `first` on. What is before the bookmark stays on the base layer.
PropChanges bake_lane(const TaskGraph& graph, const Schedule& schedule, ActorId actor, std::size_t first,
                      std::size_t bookmark, Tracks::Actor& track) {
    const std::span<const Task> tasks = graph.lanes[actor].tasks;
    track.base->rewind(bookmark);
    track.animation = std::make_shared<motionlib::Animation>(track.base);
    for (const motionlib::Side side : motionlib::both_sides) {
        if (const std::optional<motionlib::Load>& load = track.first_loads[side])
            hold_until_left(schedule, -1, tasks, side, *load, *track.animation);
    }
    PropChanges changes;
    for (const Task& task : tasks.subspan(first)) {
        const Slot& slot = schedule[task];
        const motionlib::Skill* skill = &schedule.skill_of(task);
        const auto finish = [&] {
            track.bookmarks[task.id] = track.base->bookmark();
            if (const LapWork* work = task.lap(); work != nullptr && work->leads)
                changes.push_back({*task.prop, {task.id, work->leads(slot, *track.animation)}});
        };
        if (!skill->bake) {
            finish();
            continue;
        }
        motionlib::Timing timing{.clock = motionlib::Clock(slot.knots), .swerve = slot.swerve};
        motionlib::Skill in_passing;
        if (const GestureWork* work = task.gesture()) {
            if (!work->gesture.passing && is_carried(schedule, tasks, slot)) {
                motionlib::Gesture gesture = work->gesture;
                gesture.passing = true;
                skill = &(in_passing = work->make(track.base->body(), gesture));
            }
            timing.held_until = work->is_gaze ? end_of_gaze(graph, schedule, task)
                                : work->lasts ? end_of_pose(graph, schedule, task)
                                              : slot.end;
        }
        if (task.takes)
            hold_until_left(schedule, slot.start, {&task + 1, std::to_address(tasks.end())}, *task.takes,
                            task.load, *track.animation);
        skill->bake(timing, *track.animation);
        for (const motionlib::Side side : motionlib::both_sides) {
            if (task.swung[side] && !task.is_gesture()) swing_freely(*track.animation, side, slot);
        }
        finish();
        if (task.change) changes.push_back({*task.prop, {task.id, task.change(timing.clock)}});
        for (const auto& [prop, change] : task.contents)
            changes.push_back({prop, {task.id, change(timing.clock)}});
    }
    return changes;
}

/// Actors share nothing in this, so each can be baked on a thread of its own.
void bake_lanes(const TaskGraph& graph, const Schedule& schedule, const std::vector<ActorId>& actors,
                bool from_the_start, Tracks& tracks) {
    std::vector<PropChanges> changes(actors.size());
    scene::in_parallel(actors.size(), [&](std::size_t i) {
        Tracks::Actor& track = tracks.actors[actors[i]];
        changes[i] =
            bake_lane(graph, schedule, actors[i], from_the_start ? 0 : graph.lanes[actors[i]].committed,
                      from_the_start ? 0 : track.committed, track);
    });
    const auto time_of = [](const Tracks::Change& each) { return each.from.first; };
    for (auto& [prop, change] : std::views::join(changes)) {
        std::vector<Tracks::Change>& track = tracks.props[prop];
        track.insert(std::ranges::upper_bound(track, time_of(change), {}, time_of), std::move(change));
    }
}

/// While a load is pushed, the push itself keeps the hands out of it.
void keep_clear_of_loads(const Show& show, Take& take) {
    for (const PropId prop : show.stage().prop_ids()) {
        const scene::StagedProp& load = show.stage()[prop];
        if (!load.kind->is("pushable") || show.tracks.props[prop].empty()) continue;
        double from = -HUGE_VAL;
        for (const Tracks::Change& change : show.tracks.props[prop]) {
            const Span task = show.schedule[change.task];
            take.keep_clear_of(load.bounds(take.prop(prop, task.start)),
                               {std::exchange(from, task.end), task.start});
        }
        take.keep_clear_of(load.bounds(take.prop(prop, from)), {from, HUGE_VAL});
    }
}

}  // namespace

Tracks bake(const TaskGraph& graph, const Schedule& schedule, Tracks tracks) {
    std::vector<ActorId> changed;
    for (const ActorId actor : graph.lanes.ids()) {
        if (!graph.lanes[actor].batch().empty()) changed.push_back(actor);
    }
    bake_lanes(graph, schedule, changed, false, tracks);
    return tracks;
}

void bake_again(const TaskGraph& graph, const Schedule& schedule, ActorId actor, double from,
                Tracks& tracks) {
    // What was over by then, and did not flow on, is as it was.
    const std::vector<Task>& tasks = graph.lanes[actor].tasks;
    const auto is_over = [&](const Task& task) {
        return !task.is_gesture() && schedule[task].end < from - 1 && !schedule[task].flows;
    };
    const auto last_over = std::ranges::find_if(tasks.rbegin(), tasks.rend(), is_over);
    Tracks::Actor& track = tracks.actors[actor];
    bake_lane(graph, schedule, actor, std::size_t(tasks.rend() - last_over),
              last_over == tasks.rend() ? 0 : track.bookmarks.at(last_over->id), track);
    track.committed = track.base->bookmark();
}

Take final_take(const Show& show, double least_duration, Tracks& tracks) {
    // One who has nothing to do has not been baked, but may have something to hold.
    for (const ActorId actor : show.stage().actor_ids()) {
        if (show.graph.lanes[actor].tasks.empty())
            bake_lane(show.graph, show.schedule, actor, 0, 0, tracks.actors[actor]);
    }
    if (show.roster.is_live) {
        for (auto& changes : tracks.props) changes.clear();
        std::vector<ActorId> all;
        std::ranges::copy(show.stage().actor_ids(), std::back_inserter(all));
        bake_lanes(show.graph, show.schedule, all, true, tracks);
    }

    std::vector<Take::Actor> actors;
    double duration = least_duration;
    for (const ActorId id : show.stage().actor_ids()) {
        Take::Actor& actor = actors.emplace_back(Take::Actor{
            tracks.actors[id].animation, show.stage()[id].prop ? Presence{0, -1} : show.roster[id].presence});
        for (const Task& task : show.graph.lanes[id].tasks) {
            for (const auto& [contact, on] : task.contacts)
                actor.contacts.push_back(timed(show, task, contact, on));
        }
        duration = std::max(duration, show.free_at(id));
    }
    std::vector<PropTrack> props;
    for (const PropId prop : show.stage().prop_ids()) {
        props.push_back({{-HUGE_VAL, [pose = show.stage()[prop].start](double) { return pose; }}});
        for (const Tracks::Change& change : tracks.props[prop]) props.back().push_back(change.from);
    }
    Take take(std::move(actors), std::move(props), duration);
    take.keep_clear_of(show.stage().set);
    keep_clear_of_loads(show, take);
    for (const Attachment& attachment : attachments_of(show, take)) take.attach(attachment);
    return take;
}

}  // namespace cueline::director
