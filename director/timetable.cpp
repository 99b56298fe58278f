#include "director/timetable.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace cueline::director {
namespace {

using motionlib::Phase;
using motionlib::Wait;
using planner::Event;

// Where an actor with time on their hands would rather stand, from most to least.
constexpr double before_starting = 1;
constexpr double after_finishing = 50;
constexpr double in_mid_motion = 5e3;
constexpr double in_mid_stride = 1e6;

constexpr double shortest_stop = 0.3;  // seconds; less is better spent on going slower
constexpr double no_time = 1e-6;

double natural_moment(const Task& task, double length, double share) {
    const double along = (share - task.from) / (task.to - task.from);
    return task.skill.moment ? task.skill.moment(along) : along * length;
}

}  // namespace

std::vector<std::span<const Phase>> phases_by_task(const Player& player) {
    std::vector<std::span<const Phase>> result;
    result.reserve(player.unsettled().size());
    std::span<const Phase> journey;
    for (const Task& task : player.unsettled()) {
        if (!std::holds_alternative<LapWork>(task.work)) {
            result.emplace_back(task.skill.phases);
            continue;
        }
        journey = task.skill.bake ? task.skill.phases : journey.subspan(1);
        result.push_back(journey.first(1));
    }
    return result;
}

Timetable::Timetable(Blackboard& board, const Pacing& pacing)
    : board_(board), pacing_(pacing), entries_of_(board.records.size() - board.settled.steps) {
    for (Player& player : board.players) add_player(player);
    for (const planner::Tie& release : releases_) network_.add(release, std::nullopt);
    add_orderings();
    add_cues();
    for (const planner::Tie& habit : habits_) network_.add(habit, std::nullopt);
    times_ = network_.solve();
}

Timetable::Entry Timetable::add_task(Task& task, std::span<const Phase> phases) {
    const scene::Stroke* stroke = board_.stroke_of(task.step);
    const bool is_lap =
        std::holds_alternative<LapWork>(task.work);  // which is cut at its cues, and has its speed
    const bool pinned = pacing_.contains(stroke);
    const double slowing = pinned                         ? pacing_.at(stroke)
                           : stroke != nullptr && !is_lap ? 1 / stroke->speed.value_or(1)
                                                          : 1;

    std::vector<double> cuts;
    if (stroke != nullptr && !is_lap && task.from < task.to) {
        double length = 0;
        for (const Phase& phase : phases) length += phase.seconds;
        for (const double share : board_.cued_shares[board_.records[task.step].serves]) {
            if (share > 0 && share < 1) cuts.push_back(natural_moment(task, length, share));
        }
    }
    Entry entry{&task};
    entry.pieces.reserve(phases.size() + cuts.size());
    Event event = network_.add_event();
    double time = 0;
    for (const Phase& phase : phases) {
        const auto add_piece = [&](double until, bool last) {
            const bool fixed = phase.wait == Wait::never;
            const double natural = (until - time) * (fixed ? 1 : slowing);
            const double reluctance = fixed || pinned                                   ? HUGE_VAL
                                      : phase.wait == Wait::before                      ? before_starting
                                      : last && &phase == &phases.back() && !task.flows ? after_finishing
                                                                                        : in_mid_motion;
            const planner::Stretch stretch{event,
                                           network_.add_event(),
                                           natural,
                                           natural * (pinned ? 1 : phase.shortest),
                                           natural * (pinned ? 1 : phase.longest),
                                           reluctance};
            network_.add(stretch);
            entry.pieces.push_back({stretch, time, until, phase.wait});
            event = stretch.to;
            time = until;
        };
        const double end = time + phase.seconds;
        for (const double cut : cuts) {
            if (cut > time + no_time && cut < end - no_time) add_piece(cut, false);
        }
        add_piece(end, true);
    }
    return entry;
}

double Timetable::delay_of(const Task& task) const {
    const std::size_t serves = board_.records[task.step].serves;
    const scene::Stroke& pins = board_.pins(serves);
    if (pins.delay == 0) return 0;
    // It holds back the first task of all that serve it, and whatever waits for that.
    for (const Player& each : board_.players) {
        for (const Task& other : each.tasks) {
            if (other.id < task.id && board_.pins(board_.records[other.step].serves).id == pins.id) return 0;
        }
    }
    return pins.delay;
}

void Timetable::add_player(Player& player) {
    const std::vector<std::span<const Phase>> phases = phases_by_task(player);
    const auto pause = [&](Event from, Event to, double seconds) {
        network_.add({from, to, seconds, 0, seconds, 0});
    };
    std::array<std::optional<std::size_t>, scene::count_of<scene::Limb>> holders;
    std::optional<std::size_t> carrier;   // the last task that moves the whole body
    std::optional<std::size_t> previous;  // the last that does not ride

    const double free_at =
        phases.empty() ? 0 : std::max({board_.now, player.free_at(), player.presence.enters});

    for (std::size_t i = 0; i < phases.size(); ++i) {
        Task& task = player.unsettled()[i];
        const std::size_t number = entries_.size();
        entries_of_[task.step - board_.settled.steps].push_back(number);
        const Event start = entries_.emplace_back(add_task(task, phases[i])).start();
        if (const double release = task.overlaid ? board_.now : free_at; release > 0)
            releases_.push_back({origin_, start, release});

        const scene::Limbs limbs =
            board_.performance.steps[task.step].limbs | (task.is_gesture() ? scene::Limbs() : both_legs);
        for (std::size_t limb = 0; limb < holders.size(); ++limb) {
            if (!limbs[limb]) continue;
            if (const auto held = std::exchange(holders[limb], number);
                held && (!task.overlaid || entries_[*held].task->is_gesture()))
                pause(entries_[*held].end(), start, entries_[*held].task->skill.release);
        }
        if (const double delay = delay_of(task); delay > 0) {
            const std::optional<std::size_t> before = task.rides ? carrier : previous;
            releases_.push_back(
                before && !task.overlaid
                    ? planner::Tie{entries_[*before].end(), start, delay}
                    : planner::Tie{origin_, start, delay + (task.overlaid ? board_.now : free_at)});
        }
        if (task.rides) {
            if (!task.overlaid) pause(entries_[*carrier].end(), start, 0);
            continue;
        }
        if (previous) {
            Entry& before = entries_[*previous];
            if (before.task->flows) {
                network_.add({.from = before.end(), .to = start, .reluctance = in_mid_stride});
                before.flows_into = start;
            }
            // One thing follows another, unless their limbs differ and a cue wants them at once.
            habits_.push_back({before.end(), start, before.task->skill.release * share_of_release});
            habits_.push_back({before.end(), start});
            habits_.push_back({before.start(), start});
            if (carrier != previous && carrier) habits_.push_back({entries_[*carrier].end(), start});
        }
        previous = number;
        if (!task.is_gesture()) carrier = number;
    }
}

Event Timetable::event_at(std::size_t step, double share) const {
    const std::vector<std::size_t>& numbers = entries_of_[step - board_.settled.steps];
    if (share <= 0) return entries_[numbers.front()].start();
    if (share >= 1) return entries_[numbers.back()].end();

    const auto found =
        std::ranges::find_if(numbers, [&](std::size_t n) { return share <= entries_[n].task->to; });
    if (found == numbers.end()) return entries_[numbers.back()].end();
    const Entry& entry = entries_[*found];
    const Task& task = *entry.task;
    if (std::holds_alternative<LapWork>(task.work))
        return share < (task.from + task.to) / 2 ? entry.start() : entry.end();
    const double moment = natural_moment(task, entry.pieces.back().natural_to, share);
    return std::ranges::min(entry.pieces, {},
                            [&](const Piece& piece) { return std::abs(piece.natural_to - moment); })
        .stretch.to;
}

void Timetable::add_orderings() {
    using enum Ordering::Kind;
    const auto& settled = board_.settled.tasks;
    std::vector<const Entry*> by_id(board_.task_count - settled.size());
    for (const Entry& entry : entries_) by_id[entry.task->id - settled.size()] = &entry;
    for (const auto& [kind, first, second, seconds] :
         std::span(board_.orderings).subspan(board_.settled.orderings)) {
        if (second < settled.size()) continue;
        const Entry& b = *by_id[second - settled.size()];
        if (first < settled.size()) {
            network_.add({origin_, b.start(), settled[first][kind == headway ? 0 : 1] + seconds},
                         std::nullopt);
            continue;
        }
        const Entry& a = *by_id[first - settled.size()];
        if (kind == cause) network_.add({a.end(), b.start(), seconds}, std::nullopt);
        if (kind == jointly) network_.add({a.start(), b.start(), 0, true}, std::nullopt);
        for (std::size_t i = 0; kind == jointly && i < std::min(a.pieces.size(), b.pieces.size()); ++i) {
            network_.add({a.pieces[i].stretch.to, b.pieces[i].stretch.to, 0, true}, std::nullopt);
        }
        if (kind >= courtesy) habits_.push_back({kind == courtesy ? a.end() : a.start(), b.start(), seconds});
    }
}

double Timetable::waited(const Piece& piece) const {
    return std::max(0.0, times_[piece.stretch.to] - times_[piece.stretch.from] - piece.stretch.greatest);
}

bool Timetable::stop_where_waiting() {
    bool stopped = false;
    for (const Entry& entry : entries_) {
        if (!entry.flows_into) continue;
        const bool waits = times_[*entry.flows_into] - times_[entry.end()] > 0.01 ||
                           waited(entry.pieces.back()) > shortest_stop;
        entry.task->flows = !waits;
        stopped |= waits;
    }
    return stopped;
}

void Timetable::write() {
    Performance& performance = board_.performance;
    for (const Entry& entry : entries_) entry.task->knots.clear();
    Task* journey = nullptr;
    for (const Entry& entry : entries_) {
        Task& task = *entry.task;
        task.start = times_[entry.start()];
        task.end = times_[entry.flows_into.value_or(entry.end())];
        if (std::holds_alternative<LapWork>(task.work) && task.skill.bake) journey = &task;
        std::vector<motionlib::Clock::Knot>& knots = task.skill.bake ? task.knots : journey->knots;
        if (knots.empty()) knots.push_back({task.start, 0});
        const double base = knots.back().natural;
        for (const Piece& piece : entry.pieces) {
            const bool last = &piece == &entry.pieces.back();
            const double end = last ? task.end : times_[piece.stretch.to];
            const double wait = last && task.flows ? 0 : waited(piece);
            if (wait > 0.05 && piece.wait == Wait::before)
                knots.push_back({knots.back().time + wait, base + piece.natural_from});
            if (wait > 0.05 && piece.wait == Wait::after)
                knots.push_back({end - wait, base + piece.natural_to});
            knots.push_back({end, base + piece.natural_to});
        }
    }
    for (std::size_t step = 0; step < entries_of_.size(); ++step) {
        Step& timed = performance.steps[board_.settled.steps + step];
        timed.start = entries_[entries_of_[step].front()].task->start;
        timed.end = entries_[entries_of_[step].back()].task->end;
    }
    write_cues();
}

}  // namespace cueline::director
