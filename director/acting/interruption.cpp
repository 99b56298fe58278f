#include "director/acting/interruption.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "director/acting/situation.h"

namespace cueline::director {
namespace {

constexpr double barely_begun = 0.05;  // seconds for which a task can still be taken back
constexpr double nearly_there =
    0.7;  // before the end of a walk, at which it is sooner finished than broken off

class Interrupter {
public:
    explicit Interrupter(Blackboard& board) : board_(board) {}

    std::vector<Undone> run(std::size_t actor, double time) {
        cut(actor, time);
        // An ordering leads from an earlier task to a later one, but a cut takes back more than that one.
        for (std::size_t known = 0; std::exchange(known, dropped_.size()) < dropped_.size();) {
            for (const Ordering& each : board_.orderings) {
                if (each.kind <= Ordering::Kind::jointly && dropped_.contains(each.first))
                    take_back(each.second, time);
                if (each.kind == Ordering::Kind::jointly && dropped_.contains(each.second))
                    take_back(each.first, time);
            }
        }
        restore_props();
        std::vector<Undone> undone;
        for (const auto& [step, done] : undone_) undone.push_back({step, done});
        return undone;
    }

private:
    void take_back(std::size_t id, double time) {
        for (std::size_t actor = 0; actor < board_.players.size() && !dropped_.contains(id); ++actor) {
            const std::vector<Task>& tasks = board_.players[actor].tasks;
            const auto task = std::ranges::find(tasks, id, &Task::id);
            if (task != tasks.end())
                return cut(actor, std::max(time, board_.performance.steps[task->step].start));
        }
    }

    /// The first moment from `time` on at which the actor can stop, and the task that is then broken off, if
    /// any is.
    std::pair<double, Task*> find_stop(Player& player, double time) const {
        bool flows_in = false;
        std::optional<std::size_t> step;  // that is to be finished
        for (Task& task : player.tasks) {
            if (task.rides) continue;
            const bool has_begun = task.start < time - barely_begun || flows_in || task.step == step;
            if (!has_begun) break;
            flows_in = task.flows;
            const auto* lap = std::get_if<LapWork>(&task.work);
            const auto* gesture = std::get_if<GestureWork>(&task.work);
            const bool is_on_foot = lap != nullptr && lap->lap.gait != motionlib::Gait::crawl;
            const double soonest =
                std::max(time, task.start + (lap != nullptr && task.skill.bake ? 0.25 : 0.01));
            const bool is_a_wait = gesture != nullptr && gesture->make == motionlib::wait;
            if ((is_on_foot || is_a_wait) && soonest < task.end - (task.flows ? 0 : nearly_there))
                return {soonest, &task};
            time = std::max(time, task.end);
            step = task.step;
        }
        return {time, nullptr};
    }

    void cut(std::size_t actor, double from) {
        Player& player = board_.players[actor];
        const auto [time, broken] = find_stop(player, from);
        const auto is_dropped = [&, time = time, broken = broken](const Task& task) {
            return &task != broken && task.start >= time - barely_begun &&
                   (task.end > time + 1e-6 || task.start >= time - 1e-6) && !halts_.contains(task.id);
        };
        const std::optional<Task> halt = broken != nullptr ? break_off(player, *broken, time) : std::nullopt;
        const Checkpoint* earliest = nullptr;
        std::optional<scene::Mark> on_a_path;  // whose step began before
        std::set<std::size_t> ids;
        for (const Task& task : player.tasks) {
            if (!is_dropped(task)) continue;
            ids.insert(task.id);
            dropped_[task.id] = task.step;
            if (task.prop) touched_.insert({*task.prop, task.step});
            // A drawn path's step may go on after the steps that were put into it.
            undone_.try_emplace(task.step, task.from);
            if (earliest == nullptr && !task.rides &&
                board_.performance.steps[task.step].start >= time - barely_begun)
                earliest = board_.records[task.step].before.get();
            const auto* lap = std::get_if<LapWork>(&task.work);
            if (lap != nullptr && earliest == nullptr && !on_a_path) on_a_path = lap->start;
        }
        std::erase_if(player.tasks, [&](const Task& task) { return ids.contains(task.id); });
        if (earliest != nullptr) static_cast<Stance&>(player) = earliest->stance;
        if (on_a_path) stand_on(player, *on_a_path);
        if (halt) add_halt(player, *halt);
        player.settled = player.tasks.size();
        if (halt || !ids.empty()) play_again(player);
        retell(actor);
    }

    /// Returns the task that brings the body to rest, if one is needed.
    std::optional<Task> break_off(Player& player, Task& task, double time) {
        board_.settled.tasks[task.id][1] = task.end = time;
        task.flows = false;
        undone_[task.step] = 0;
        auto* work = std::get_if<LapWork>(&task.work);
        if (work == nullptr) return std::nullopt;

        constexpr double moment = 0.1;  // seconds
        const motionlib::Controls pose = player.base->arriving(time);
        const Vec3 velocity =
            scene::level(pose.pelvis - player.base->arriving(time - moment).pelvis) / moment;
        scene::Curve& way = work->lap.curve;
        const double share =
            way.nearest(
                   Situation(board_, time).place_of(actor_entity(board_.performance.steps[task.step].actor)))
                .share;
        const double stop = std::min(1.0, share + 0.28 * velocity.norm() / std::max(way.length(), 0.01));
        stop_ = {way.at(stop), pose.pelvis_turn.y()};
        way = way.slice(0, stop);
        undone_[task.step] = task.to = std::lerp(task.from, task.to, stop);
        const motionlib::Skill skill = motionlib::halt(*player.body, velocity, stop_);
        const double seconds = skill.phases[0].seconds;
        return Task{.skill = skill,
                    .step = task.step,
                    .start = time,
                    .end = time + seconds,
                    .knots = {{time, 0}, {time + seconds, seconds}}};
    }

    void add_halt(Player& player, Task halt) {
        halts_.insert(halt.id = halt.turn = board_.task_count++);
        board_.settled.tasks.push_back({halt.start, halt.end});
        player.tasks.push_back(std::move(halt));
        stand_on(player, stop_);
    }

    static void stand_on(Player& player, const scene::Mark& mark) {
        player.now.mark = mark;
        player.now.posture = scene::Posture::stand;
        player.keys = keys_to(*player.body, scene::Posture::stand);
        player.perch.reset();
    }

    static void play_again(Player& player) {
        player.base->rewind(0);
        motionlib::Animation animation(player.base);
        for (const Task& task : player.tasks) {
            if (task.skill.bake) task.skill.bake({motionlib::Clock(task.knots)}, animation);
        }
        player.settled_base = player.base->bookmark();
    }

    /// Steps end where their tasks now do, and one with none left is dropped.
    void retell(std::size_t actor) {
        for (const auto& [number, done] : undone_) {
            Step& step = board_.performance.steps[number];
            if (step.actor != actor) continue;
            step.end = -1;
            for (const Task& task : board_.players[actor].tasks)
                step.end = task.step == number ? task.end : step.end;
            board_.records[number].is_dropped = step.end < 0;
        }
    }

    void restore_props() {
        std::optional<std::size_t> last;
        for (const auto& [prop, step] : touched_) {
            if (std::exchange(last, prop) == prop) continue;
            const Checkpoint& before = *board_.records[step].before;
            board_.world.put(prop, before.props[prop]);
            board_.world.records[prop] = before.records[prop];
            std::erase_if(board_.changes[prop],
                          [&](const Blackboard::Change& each) { return dropped_.contains(each.task); });
        }
        for (const auto& [id, step] : dropped_) board_.settled.tasks[id] = {};
    }

    Blackboard& board_;
    std::map<std::size_t, std::size_t> dropped_;  ///< tasks, and their steps
    std::map<std::size_t, double> undone_;
    std::set<std::pair<std::size_t, std::size_t>> touched_;  ///< props, and the steps that did
    std::set<std::size_t> halts_;
    scene::Mark stop_;
};

}  // namespace

std::vector<Undone> interrupt(Blackboard& board, std::size_t actor, double time) {
    return Interrupter(board).run(actor, time);
}

}  // namespace cueline::director
