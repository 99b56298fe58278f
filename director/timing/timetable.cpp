#include "director/timing/timetable.h"

#include <utility>

#include "director/state/personal_space.h"
#include "director/timing/travel_planning.h"
#include "motionlib/playback/key_player.h"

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

constexpr double before_the_stop = 0.6;  // seconds before a run is over at which there is still speed in it
constexpr double shortest_stop = 0.3;    // seconds; less is better spent on going slower

double natural_moment(const Task& task, const motionlib::Skill& skill, double share) {
    return skill.natural_time_at((share - task.from) / (task.to - task.from));
}

}  // namespace

Timetable::Timetable(const Setup& setup, const Roster& roster, const TaskGraph& graph, const Pacing& pacing,
                     Schedule& schedule)
    : setup_(setup),
      roster_(roster),
      graph_(graph),
      pacing_(pacing),
      schedule_(schedule),
      entries_of_(graph.steps.size() - graph.committed.steps) {
    entries_.reserve(graph.next_task_id() - graph.committed.tasks);
    for (const ActorId actor : graph.lanes.ids()) add_lane(actor);
    for (const planner::Tie& release : releases_) network_.add(release, std::nullopt);
    add_orderings();
    add_cues();
    for (const planner::Tie& tie : soft_ties_) network_.add(tie, std::nullopt);
    times_ = network_.solve();
}

Event Timetable::Entry::event_at(double natural) const {
    return std::ranges::min(pieces, {},
                            [&](const Piece& piece) { return std::abs(piece.natural_to - natural); })
        .stretch.to;
}

/// The natural times at which a cue may take hold of it, ascending. A lap has been cut at its cues already.
std::vector<double> Timetable::cuts_in(const Task& task) const {
    const Step& step = graph_.step_of(task);
    std::vector<double> cuts;
    if (step.is_inserted() || task.lap() != nullptr || task.from >= task.to) return cuts;
    const motionlib::Skill& skill = schedule_.skill_of(task);
    const ActionCall& call = graph_.call_of(task.step);
    const std::size_t motion =
        call.drawn != nullptr ? std::size_t(call.drawn - setup_.tree.motions.data()) : 0;
    for (const double share :
         call.drawn != nullptr ? graph_.cued_shares[motion] : std::span<const double>()) {
        if (share > 0 && share < 1) cuts.push_back(natural_moment(task, skill, share));
    }
    for (const scene::Action::Moment& moment : setup_.stage[step.what].moments) {
        const auto is_joined = [&](const grammar::Cue& cue) {
            return std::ranges::any_of(std::array{0, 1}, [&](int end) {
                return cue.moments[end] == moment.name && cue.directions[end] == call.origin.direction &&
                       (cue.directions[end] || cue.ends[end].motion == motion);
            });
        };
        if (!moment.phase && std::ranges::any_of(setup_.tree.cues, is_joined))
            cuts.push_back(motionlib::natural_time_of(moment, skill));
    }
    std::ranges::sort(cuts);
    return cuts;
}

Timetable::Entry Timetable::add_task(const Task& task, std::span<const Phase> phases) {
    const ActionCall* call = graph_.pace_of(task);
    const auto pacing = call != nullptr ? pacing_.find(call->timed_with()) : pacing_.end();
    const bool pinned = pacing != pacing_.end();
    const double slowing = call != nullptr && task.lap() == nullptr ? 1 / call->manner.speed.value_or(1)
                                                                    : 1;  // a lap has its speed
    const std::vector<double> cuts = cuts_in(task);

    Entry entry{&task};
    entry.pieces.reserve(phases.size() + cuts.size());
    Event event = network_.add_event();
    double time = 0;
    for (const Phase& phase : phases) {
        const bool fixed = phase.wait == Wait::never;
        const double quickest = quickest_of(task, phase, schedule_);
        const double pace = fixed ? 1 : pinned ? pacing->second : std::max(slowing, quickest);
        const auto add_piece = [&](double until, bool last) {
            const double natural = (until - time) * pace;
            const double reluctance = fixed || pinned              ? HUGE_VAL
                                      : phase.wait == Wait::before ? before_starting
                                      : last && &phase == &phases.back() && !schedule_[task].flows
                                          ? after_finishing
                                          : in_mid_motion;
            const double giving_way =
                pinned ? 0 : std::max(0.0, schedule_[task].lasts - natural);  // a lap is one piece
            const planner::Stretch stretch{event,
                                           network_.add_event(),
                                           natural + giving_way,
                                           natural * (pinned ? 1 : std::max(phase.shortest, quickest / pace)),
                                           natural * (pinned ? 1 : phase.longest) + giving_way,
                                           reluctance};
            network_.add(stretch);
            entry.pieces.push_back({stretch, time, until, phase.wait, last});
            event = stretch.to;
            time = until;
        };
        const double end = time + phase.seconds;
        for (const double cut : cuts) {
            if (cut > time + same_time && cut < end - same_time) add_piece(cut, false);
        }
        add_piece(end, true);
    }
    return entry;
}

/// A delay holds back the first task of all that serve its stroke or direction, and whatever waits for that.
/// One who only steps aside is not waited for, and so is held back apart.
bool Timetable::is_held_back_by_delay(const Task& task) const {
    const Origin& origin = graph_.call_of(task.step).origin;
    return origin.delay > 0 && std::ranges::none_of(graph_.lanes, [&](const TaskGraph::Lane& lane) {
               return std::ranges::any_of(lane.tasks, [&](const Task& other) {
                   return other.id < task.id &&
                          (!graph_.steps[other.step].makes_room ||
                           graph_.step_of(other).actor == graph_.step_of(task).actor) &&
                          graph_.call_of(other.step).origin.id == origin.id;
               });
           });
}

void Timetable::add_delay(const Entry& entry, const Entry* before, double free_at) {
    const Task& task = *entry.task;
    const Origin& origin = graph_.call_of(task.step).origin;
    if (const auto due = schedule_.delays_due.find(origin.id); due != schedule_.delays_due.end()) {
        releases_.push_back({origin_, entry.start(), due->second});
    } else if (task.layer == Layer::overlaid) {
        releases_.push_back({origin_, entry.start(), origin.delay + roster_.now});
    } else {
        releases_.push_back(before != nullptr ? planner::Tie{before->end(), entry.start(), origin.delay}
                                              : planner::Tie{origin_, entry.start(), origin.delay + free_at});
    }
    schedule_.tasks[task.id].is_delayed = true;
}

void Timetable::add_lane(ActorId actor) {
    const TaskGraph::Lane& lane = graph_.lanes[actor];
    if (lane.batch().empty()) return;
    const std::vector<std::span<const Phase>> phases = phases_by_task(lane, schedule_);
    const auto pause = [&](Event from, Event to, double seconds) {
        network_.add({from, to, seconds, 0, seconds, 0});
    };
    std::array<const Entry*, scene::count_of<scene::Limb>> holders{};
    const Entry* carrier = nullptr;  // the last task that moves the whole body
    Entry* previous = nullptr;       // the last that does not ride
    const double free_at = std::max({roster_.now, schedule_.free_at(lane), roster_[actor].ready_at()});
    for (std::size_t i = 0; i < phases.size(); ++i) {
        const Task& task = lane.batch()[i];
        const bool is_overlaid = task.layer == Layer::overlaid;
        Entry& entry = entries_.emplace_back(add_task(task, phases[i]));
        entries_of_[task.step - graph_.committed.steps].push_back(&entry);
        const Event start = entry.start();
        if (const double release = is_overlaid ? roster_.now : free_at; release > 0)
            releases_.push_back({origin_, start, release});
        if (const double time = schedule_[task].not_before; time > 0)
            soft_ties_.push_back({origin_, start, time});

        const scene::Limbs limbs =
            graph_.step_of(task).limbs | (task.is_gesture() ? scene::Limbs() : scene::both_legs);
        for (std::size_t limb = 0; limb < holders.size(); ++limb) {
            if (!limbs[limb]) continue;
            if (const Entry* held = std::exchange(holders[limb], &entry);
                held != nullptr && (!is_overlaid || held->task->is_gesture()))
                pause(held->end(), start, held->task->skill.release);
        }
        if (is_held_back_by_delay(task)) add_delay(entry, task.rides() ? carrier : previous, free_at);
        if (task.rides()) {
            if (task.meets) {
                const double early = schedule_[*carrier->task].flows ? 0 : before_the_stop;
                releases_.push_back({carrier->end(), entry.event_at(*task.meets), -early, true});
            } else if (!is_overlaid) {
                pause(carrier->end(), start, 0);
            }
            continue;
        }
        if (previous != nullptr) {
            if (schedule_[*previous->task].flows) {
                network_.add({.from = previous->end(), .to = start, .reluctance = in_mid_stride});
                previous->flows_into = &entry;
            }
            // One thing follows another, unless their limbs differ and a cue wants them at once.
            soft_ties_.push_back({previous->end(), start, previous->task->skill.release * share_of_release});
            soft_ties_.push_back({previous->end(), start});
            soft_ties_.push_back({previous->start(), start});
            const Origin& origin = graph_.call_of(task.step).origin;
            // A cue may have taken the previous one back in time, and a delay is not spent on that.
            const double delay =
                schedule_[task].is_delayed && !schedule_.delays_due.contains(origin.id) ? origin.delay : 0;
            if (carrier != previous && carrier != nullptr)
                soft_ties_.push_back({carrier->end(), start, delay});
        }
        previous = &entry;
        if (!task.is_gesture()) carrier = &entry;
    }
}

Event Timetable::event_at(StepId step, double share) const {
    const std::vector<const Entry*>& entries = entries_of(step);
    if (share <= 0) return entries.front()->start();
    const auto found =
        std::ranges::find_if(entries, [&](const Entry* each) { return share <= each->task->to; });
    if (share >= 1 || found == entries.end()) return entries.back()->end();
    const Entry& entry = **found;
    const Task& task = *entry.task;
    if (task.lap() != nullptr) return share < (task.from + task.to) / 2 ? entry.start() : entry.end();
    return entry.event_at(natural_moment(task, schedule_.skill_of(task), share));
}

/// They start together, and end each phase together.
void Timetable::tie_together(const Entry& a, const Entry& b) {
    network_.add({a.start(), b.start(), 0, true}, std::nullopt);
    auto ours = std::views::filter(a.pieces, &Piece::ends_a_phase);
    auto theirs = std::views::filter(b.pieces, &Piece::ends_a_phase);
    for (auto one = ours.begin(), other = theirs.begin(); one != ours.end() && other != theirs.end();
         ++one, ++other)
        network_.add({one->stretch.to, other->stretch.to, 0, true}, std::nullopt);
}

void Timetable::add_orderings() {
    using enum Ordering::Kind;
    const std::size_t committed = graph_.committed.tasks;
    std::vector<const Entry*> by_id(graph_.next_task_id() - committed);
    for (const Entry& entry : entries_) by_id[entry.task->id - committed] = &entry;
    for (const Ordering& ordering : std::span(graph_.orderings).subspan(graph_.committed.orderings)) {
        const auto& [kind, first, second, seconds] = ordering;
        if (graph_.is_committed(second) || kind == relies_on) continue;
        const Entry& b = *by_id[second - committed];
        if (graph_.is_committed(first)) {
            const double time = kind == soft_start_to_start ? schedule_[first].start : schedule_[first].end;
            network_.add({origin_, b.start(), time + seconds}, std::nullopt);
            continue;
        }
        const Entry& a = *by_id[first - committed];
        if (kind == end_to_start) network_.add({a.end(), b.start(), seconds}, std::nullopt);
        if (kind == together) tie_together(a, b);
        if (ordering.is_soft())
            soft_ties_.push_back({kind == soft_end_to_start ? a.end() : a.start(), b.start(), seconds});
    }
}

double Timetable::waited(const Piece& piece) const {
    return std::max(0.0, times_[piece.stretch.to] - times_[piece.stretch.from] - piece.stretch.greatest);
}

bool Timetable::stop_where_waiting() {
    bool stopped = false;
    for (const Entry& entry : entries_) {
        if (entry.flows_into == nullptr) continue;
        if (times_[entry.flows_into->start()] - times_[entry.end()] > 0.01 ||
            waited(entry.pieces.back()) > shortest_stop) {
            schedule_.tasks[entry.task->id].stops_before = entry.flows_into->task->id;
            stopped = true;
        }
    }
    return stopped;
}

void Timetable::write() {
    for (const Entry& entry : entries_) schedule_.tasks[entry.task->id].knots.clear();
    Slot* journey = nullptr;
    for (const Entry& entry : entries_) {
        Slot& slot = schedule_.tasks[entry.task->id];
        slot.start = times_[entry.start()];
        slot.end = times_[entry.flows_into != nullptr ? entry.flows_into->start() : entry.end()];
        if (entry.task->lap() != nullptr && slot.travel.bake) journey = &slot;
        std::vector<motionlib::Clock::Knot>& knots =
            entry.task->lap() != nullptr ? journey->knots : slot.knots;
        if (knots.empty()) knots.push_back({slot.start, 0});
        const double base = knots.back().natural;
        for (const Piece& piece : entry.pieces) {
            const bool last = &piece == &entry.pieces.back();
            const double end = last ? slot.end : times_[piece.stretch.to];
            const double wait = last && slot.flows ? 0 : waited(piece);
            if (wait > 0.05 && piece.wait == Wait::before)
                knots.push_back({knots.back().time + wait, base + piece.natural_from});
            if (wait > 0.05 && piece.wait == Wait::after)
                knots.push_back({end - wait, base + piece.natural_to});
            knots.push_back({end, base + piece.natural_to});
        }
    }
    for (const StepId step : graph_.steps.ids(graph_.committed.steps))
        schedule_.steps[step] = {schedule_[*entries_of(step).front()->task].start,
                                 schedule_[*entries_of(step).back()->task].end};
    write_cues();
}

}  // namespace cueline::director
