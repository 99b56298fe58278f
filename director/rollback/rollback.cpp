#include "director/rollback/rollback.h"

#include <set>
#include <utility>

#include "director/bake/bake.h"
#include "director/state/situation.h"

namespace cueline::director {
namespace {

constexpr double barely_begun = 0.05;  // seconds for which a task can still be taken back
constexpr double nearly_there =
    0.7;  // before the end of a walk, at which it is sooner finished than broken off

class Rollback {
public:
    explicit Rollback(ShowParts& parts)
        : setup_(parts.show.setup),
          graph_(parts.graph),
          world_(parts.world),
          schedule_(parts.schedule),
          tracks_(parts.tracks) {}

    std::vector<Undone> run(ActorId actor, double time) {
        cut(actor, time, true);
        // An ordering leads from an earlier task to a later one, but a cut takes back more than that one.
        for (std::size_t known = 0; std::exchange(known, dropped_.size()) < dropped_.size();) {
            for (const Ordering& each : graph_.orderings) {
                if (!each.is_soft() && dropped_.contains(each.first)) take_back(each.second, time);
                if (each.kind == Ordering::Kind::together && dropped_.contains(each.second))
                    take_back(each.first, time);
            }
        }
        restore_props();
        graph_.commit();
        std::vector<Undone> undone;
        for (const auto& [step, done] : undone_) undone.push_back({step, done});
        return undone;
    }

private:
    void take_back(TaskId id, double time) {
        for (const ActorId actor : graph_.lanes.ids()) {
            const std::vector<Task>& tasks = graph_.lanes[actor].tasks;
            const auto task = dropped_.contains(id) ? tasks.end() : std::ranges::find(tasks, id, &Task::id);
            if (task != tasks.end()) return cut(actor, std::max(time, schedule_[task->step].start), false);
        }
    }

    /// The first moment from `time` on at which the actor can stop, and the task that is then broken off, if
    /// any.
    std::pair<double, Task*> find_stop(ActorId actor, double time) const {
        bool flows_in = false;
        std::optional<StepId> step;  // that is to be finished
        for (Task& task : graph_.lanes[actor].tasks) {
            if (task.rides()) continue;
            const Slot& slot = schedule_[task];
            const bool has_begun = slot.start < time - barely_begun || flows_in || task.step == step;
            if (!has_begun) break;
            flows_in = slot.flows;
            const bool is_on_foot =
                task.lap() != nullptr && task.lap()->lap.gait != motionlib::Gait::crawl && !task.prop;
            const double soonest =
                std::max(time, slot.start + (task.lap() != nullptr && slot.travel.bake ? 0.25 : 0.01));
            const bool is_idle = task.is_gesture() && task.gesture()->is_idle;
            if ((is_on_foot || is_idle) && soonest < slot.end - (slot.flows ? 0 : nearly_there))
                return {soonest, &task};
            time = std::max(time, slot.end);
            step = task.step;
        }
        return {time, nullptr};
    }

    /// With `keeps_delay`, a delay that is the next thing to run out goes on running.
    void cut(ActorId actor, double from, bool keeps_delay) {
        std::vector<Task>& tasks = graph_.lanes[actor].tasks;
        const auto [time, broken] = find_stop(actor, from);
        const auto is_dropped = [&, time = time, broken = broken](const Task& task) {
            const Slot& slot = schedule_[task];
            return &task != broken && slot.start >= time - barely_begun &&
                   (slot.end > time + same_time || slot.start >= time - same_time) &&
                   !halts_.contains(task.id);
        };
        const std::optional<Halting> halt =
            broken != nullptr ? break_off(actor, *broken, time) : std::nullopt;

        const Checkpoint* earliest = nullptr;
        std::optional<scene::Mark> on_a_path;  // whose step began before
        std::set<TaskId> ids;
        for (const Task& task : tasks) {
            if (!is_dropped(task)) continue;
            if (keeps_delay && ids.empty() && broken == nullptr && schedule_[task].is_delayed)
                schedule_.delays_due.try_emplace(graph_.call_of(task.step).origin.id, schedule_[task].start);
            ids.insert(task.id);
            dropped_.insert(task.id);
            if (task.prop) touched_.insert({*task.prop, task.step});
            for (const auto& [prop, change] : task.contents) touched_.insert({prop, task.step});
            // A drawn path's step may go on after the steps that were put into it.
            undone_.try_emplace(task.step, task.from);
            if (earliest == nullptr && !task.rides() && schedule_[task.step].start >= time - barely_begun)
                earliest = graph_.steps[task.step].before.get();
            if (task.lap() != nullptr && earliest == nullptr && !on_a_path) on_a_path = task.lap()->start;
        }
        std::erase_if(tasks, [&](const Task& task) { return ids.contains(task.id); });
        if (earliest != nullptr) world_.actors[actor] = earliest->actor;
        if (on_a_path) stand_on(actor, *on_a_path);
        if (halt) add_halt(actor, *halt);
        if (halt || !ids.empty()) bake_again(graph_, schedule_, actor, from, tracks_);
        shorten_steps(actor);
    }

    /// What brings a body to rest.
    struct Halting {
        StepId step;
        double time = 0;
        Vec3 velocity;
        scene::Mark mark;
    };

    std::optional<Halting> break_off(ActorId actor, Task& task, double time) {
        Slot& slot = schedule_.tasks[task.id];
        slot.end = time;
        slot.flows = false;
        undone_[task.step] = 0;
        auto* work = std::get_if<LapWork>(&task.work);
        if (work == nullptr) return std::nullopt;

        constexpr double moment = 0.1;  // seconds
        const motionlib::BaseLayer& base = *tracks_.actors[actor].base;
        const motionlib::Controls pose = base.arriving(time);
        const Vec3 velocity = scene::level(pose.pelvis - base.arriving(time - moment).pelvis) / moment;
        scene::Curve& way = slot.way ? *slot.way : work->lap.curve;
        const double share = way.nearest(place_at(tracks_, actor, time)).share;
        const double stop = std::min(1.0, share + 0.28 * velocity.norm() / std::max(way.length(), 0.01));
        const Halting halting{task.step, time, velocity, {way.at(stop), pose.pelvis_turn.y()}};
        way = way.slice(0, stop);
        task.ends = {{place_at(tracks_, actor, time), halting.mark.facing}};
        undone_[task.step] = task.to = std::lerp(task.from, task.to, stop);
        return halting;
    }

    void add_halt(ActorId actor, const Halting& halting) {
        Task task{.skill = motionlib::halt(setup_.body(actor), halting.velocity, halting.mark),
                  .step = halting.step,
                  .ends = {halting.mark}};
        halts_.insert(task.id = task.rank = graph_.new_task_id(task.step));
        const double seconds = task.skill.phases[0].seconds;
        schedule_.tasks.add(
            {{halting.time, halting.time + seconds}, {{halting.time, 0}, {halting.time + seconds, seconds}}});
        graph_.lanes[actor].tasks.push_back(std::move(task));
        stand_on(actor, halting.mark);
    }

    void stand_on(ActorId actor, const scene::Mark& mark) {
        ActorState& state = world_.actors[actor];
        state = {{mark, scene::standing, state.holding},
                 keys_to(setup_.body(actor), setup_.stage[scene::standing])};
    }

    /// Steps end where their tasks now do, and one with none left is dropped.
    void shorten_steps(ActorId actor) {
        for (const auto& [step, done] : undone_) {
            if (graph_.steps[step].step.actor != actor) continue;
            const std::vector<Task>& tasks = graph_.lanes[actor].tasks;
            const auto last = std::ranges::find(tasks.rbegin(), tasks.rend(), step, &Task::step);
            graph_.steps[step].is_dropped = last == tasks.rend();
            if (last != tasks.rend()) schedule_.steps[step].end = schedule_[*last].end;
        }
    }

    void restore_props() {
        std::optional<PropId> last;
        for (const auto& [prop, step] : touched_) {
            if (std::exchange(last, prop) == prop) continue;
            const Checkpoint& before = *graph_.steps[step].before;
            const auto moved = before.moves->find(prop);
            world_.put(prop, moved != before.moves->end() ? *moved->second : setup_.stage[prop].start);
            world_.records[prop] = before.records[prop];
            std::erase_if(tracks_.props[prop],
                          [&](const Tracks::Change& each) { return dropped_.contains(each.task); });
        }
        for (const TaskId id : dropped_) schedule_.tasks[id] = {};
    }

    const Setup& setup_;
    TaskGraph& graph_;
    WorldState& world_;
    Schedule& schedule_;
    Tracks& tracks_;
    std::set<TaskId> dropped_;
    std::map<StepId, double> undone_;
    std::set<std::pair<PropId, StepId>> touched_;  ///< props, and the steps that did
    std::set<TaskId> halts_;
};

}  // namespace

std::vector<Undone> roll_back(ShowParts& parts, ActorId actor, double time) {
    return Rollback(parts).run(actor, time);
}

}  // namespace cueline::director
