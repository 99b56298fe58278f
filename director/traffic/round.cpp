#include "director/traffic/round.h"

#include <utility>

#include "director/traffic/passage_easing.h"
#include "scene/polygon.h"

namespace cueline::director {
namespace {

// Metres between two bodies.
constexpr double ample = 0.15;
constexpr double scant = 0.03;
constexpr double brushing = -0.005;
constexpr double colliding = -0.06;

// Seconds.
constexpr double on_time = 0.02;
constexpr double long_wait = 1.5;
constexpr double time_to_get_clear = 1.5;
constexpr double settling = 4;   // after which it is for others to go round one who has arrived
constexpr double most_lead = 2;  // that one who cannot be late may get ahead

constexpr int rounds_to_move_cues = 5;
constexpr int most_put_offs = 2;
constexpr int most_long_waits = 4;
constexpr std::size_t run_up_cells = 3;

class Round {
public:
    Round(const Show& show, Survey& survey, Traffic::Memory& memory, Advice& advice)
        : show_(show),
          survey_(survey),
          memory_(memory),
          advice_(advice),
          is_begun_(survey.trips.size()),
          shifts_(show.stage().cast.size()) {}

    std::vector<Meeting> run() {
        std::vector<std::pair<double, std::size_t>> order;
        for (std::size_t number = 0; number < survey_.trips.size(); ++number) {
            const Trip& trip = survey_.trips[number];
            numbers_[trip.id()] = number;
            if (is_committed(trip)) {
                claim_trip(show_, trip, timing_of(trip), show_.now(), survey_.claims);
                continue;
            }
            // First come, first served: at a bottleneck, if there is one.
            const TripNotes& notes = notes_for(trip);
            order.emplace_back(std::round(1e3 * (trip.span.start + notes.due[notes.bottleneck.value_or(0)])),
                               number);
            if (notes.is_patient) withhold_rest(trip);
        }
        std::ranges::sort(order);
        for (const auto& [time, number] : order) take(number);
        for (const Trip& trip : survey_.trips) {
            if (is_committed(trip) && !advice_.is_unsettled && passes_anything_new(trip)) review(trip);
        }
        return std::move(meetings_);
    }

private:
    bool is_committed(const Trip& trip) const { return show_.graph.is_committed(trip.id()); }

    motionlib::Timing timing_of(const Trip& trip) const {
        const Slot& slot = show_.schedule[trip.id()];
        return {.clock = motionlib::Clock(slot.knots), .swerve = slot.swerve};
    }

    /// When it passes each gate, as last timed.
    std::vector<double> times_of(const Trip& trip, const Walker& walker) const {
        const motionlib::Clock clock = timing_of(trip).clock;
        std::vector<double> times;
        for (const double natural : walker.gates) times.push_back(clock.time_of(natural));
        return times;
    }

    TripNotes& notes_for(const Trip& trip) {
        TripNotes& notes = memory_.trips[trip.id()];
        const motionlib::Route& route = *show_.schedule[trip.id()].route;
        const bool is_new = !notes.walker || notes.walker->lap_ends.size() != trip.laps.size() ||
                            notes.walker->gates != route.times_every(cell_length);
        if (is_new) {
            notes = {.walker = Walker(trip.actor, trip.laps, route, {})};
            std::vector<Walker::Cell>& cells = notes.walker->cells;
            for (std::size_t i = 0; i < std::min(run_up_cells, cells.size()); ++i) {
                cells[i].keeps_going |= trip.comes_from_a_leap;
                cells[cells.size() - 1 - i].keeps_going |= show_.schedule[*trip.laps.back()].flows;
            }
            notes.bottleneck = notes.walker->bottleneck();
        }
        if (notes.asked.empty()) {
            notes.due = times_of(trip, *notes.walker);
            for (double& time : notes.due) time -= trip.span.start;
        }
        return notes;
    }

    void withhold_rest(const Trip& trip) {
        for (const std::size_t number : survey_.claims_of[trip.actor]) {
            Claim& claim = survey_.claims[number];
            if (!claim.prop && claim.span.start >= trip.span.end - same_time)
                withheld_[trip.id()].emplace_back(number, std::exchange(claim.span.start, HUGE_VAL));
        }
    }

    /// After the actor's earlier trips, and those of anybody who is about to leave its way.
    void take(std::size_t number) {
        if (is_begun_[number] || is_committed(survey_.trips[number])) return;
        Trip& trip = survey_.trips[number];
        if (number > 0 && survey_.trips[number - 1].actor == trip.actor) take(number - 1);
        if (is_begun_[number] || is_under_way_.contains(trip.actor)) return;
        is_begun_[number] = true;
        is_under_way_.insert(trip.actor);
        TripNotes& notes = memory_.trips.at(trip.id());
        for (const TaskId other : notes.goes_after) {
            if (numbers_.contains(other)) take(numbers_.at(other));
        }

        const Terms terms = terms_for(trip, notes);
        Passage plain{std::vector<double>(terms.due.size() - 1), times_of(trip, *notes.walker)};
        for (double& time : plain.times) time += shifts_[trip.actor];
        if (!still_serves(trip, notes)) notes.passage.reset();
        // What it waited for may be long gone, if it now starts at another time.
        const bool has_moved =
            std::abs(std::exchange(notes.start, terms.due.front()) - terms.due.front()) > long_wait;
        if (has_moved && !notes.asked.empty() && std::ranges::max(notes.asked) > 0 &&
            memory_.rounds < rounds_to_move_cues + 3) {
            start_afresh(trip, notes);
            settle(trip, notes);
            is_under_way_.erase(trip.actor);
            return;
        }
        const auto clashes = [&] {
            return clashes_of(*notes.walker, survey_.claims, notes.passage.value_or(plain), terms);
        };
        std::vector<Clash> met = clashes();
        for (const Clash& clash : met) {
            const std::optional<TaskId> other = clash.with.ended_by;
            if (other && !memory_.trips.at(*other).goes_after.contains(trip.id())) take(numbers_.at(*other));
        }
        if (!met.empty()) met = clashes();
        if (!met.empty() && !find_way(trip, notes, terms)) {
            notes.passage.reset();
            fail(trip, notes, terms, plain, met.front());
        } else if (!met.empty() && notes.passage->times.back() > terms.open.back().start + long_wait &&
                   ++notes.long_waits > 1) {
            // It may be waiting for somebody who is waiting for it.
            std::erase_if(met, [&](const Clash& clash) {
                return clash.with.is_walking || clash.with.prop || clash.with.task <= trip.id();
            });
            notes.keeps_time = notes.long_waits > most_long_waits;
            if (notes.keeps_time || go_before_one_of(trip, notes, met)) start_afresh(trip, notes);
        }
        settle(trip, notes);
        is_under_way_.erase(trip.actor);
    }

    Span span_of(const Task& lap, ActorId actor) const {
        return {show_.schedule[lap].start + shifts_[actor], show_.schedule[lap].end + shifts_[actor]};
    }

    bool still_serves(const Trip& trip, const TripNotes& notes) const {
        if (!notes.passage) return false;
        const std::vector<double>& times = notes.passage->times;
        bool fits = std::abs(times.front() - span_of(*trip.laps.front(), trip.actor).start) < on_time;
        for (std::size_t lap = 0; lap < trip.laps.size(); ++lap)
            fits &= std::abs(times[notes.walker->lap_ends[lap]] - span_of(*trip.laps[lap], trip.actor).end) <
                    on_time;
        return fits;
    }

    bool is_cued(const Trip& trip) const {
        return std::ranges::any_of(show_.setup.tree.cues, [&](const grammar::Cue& cue) {
            return std::ranges::any_of(std::array{0, 1}, [&](int end) {
                const ActionCall& call = show_.graph.call_of(trip.laps.back()->step);
                return cue.is_on_ink(end)
                           ? show_.setup.tree.figures[show_.setup.tree.motions[cue.ends[end].motion].figure]
                                     .actor == trip.actor
                           : cue.directions[end] && cue.directions[end] == call.origin.direction;
            });
        });
    }

    Terms terms_for(const Trip& trip, TripNotes& notes) const {
        const double start = trip.span.start + shifts_[trip.actor];
        for (std::size_t lap = 0; lap < trip.laps.size(); ++lap) {
            const Slot& slot = show_.schedule[*trip.laps[lap]];
            const ActionCall* call = show_.graph.pace_of(*trip.laps[lap]);
            notes.keeps_time |= (call != nullptr && call->manner.duration) ||
                                (!notes.asked.empty() && slot.end - slot.start < notes.asked[lap] - on_time);
        }
        notes.keeps_time |=
            memory_.rounds >= most_rounds || (memory_.rounds > rounds_to_move_cues && is_cued(trip));

        Terms terms{.due = notes.due, .margin = scant, .hurry = notes.keeps_time ? 1.35 : 1.12};
        if (notes.keeps_time) {
            terms.due = times_of(trip, *notes.walker);
            for (double& time : terms.due) time -= trip.span.start;
        }
        terms.due.front() = 0;
        for (double& time : terms.due) {
            time += start;
            terms.open.push_back({time - (notes.keeps_time ? most_lead : 0), HUGE_VAL});
        }
        for (std::size_t lap = 0; lap < trip.laps.size(); ++lap) {
            const double end = span_of(*trip.laps[lap], trip.actor).end;
            terms.open[notes.walker->lap_ends[lap]] = {end, notes.keeps_time ? end : HUGE_VAL};
        }
        const double rest = trip.rests_until - trip.span.end;
        terms.rests_until = terms.open.back().start + (notes.is_patient ? rest : std::min(rest, settling));
        return terms;
    }

    /// Close to its own line at first. It goes farther afield only if that would mean a long wait in the
    /// open.
    std::optional<RoughPassage> search(const Walker& walker, bool has_a_bottleneck, Terms& terms) const {
        std::optional<RoughPassage> best;
        Terms tried = terms;
        for (const auto& [margin, lanes] : {std::pair(ample, 5), {ample, 11}, {scant, 11}, {brushing, 11}}) {
            if (best && margin == brushing) break;
            tried.margin = margin;
            tried.lanes = lanes;
            std::optional<RoughPassage> found = find_passage(walker, survey_.claims, tried);
            if (found && (!best || found->times.back() < best->times.back() - long_wait / 2)) {
                best = std::move(found);
                terms = tried;
            }
            if (best && (has_a_bottleneck || best->times.back() < terms.open.back().start + long_wait)) break;
        }
        return best;
    }

    /// What is committed was laid round the place where it stands, however closely, so it can wait there.
    bool can_wait_out(const TripNotes& notes, const Claim& claim) const {
        return !notes.keeps_time && claim.task && show_.graph.is_committed(*claim.task) &&
               claim.span.end < HUGE_VAL;
    }

    bool find_way(const Trip& trip, TripNotes& notes, Terms terms) {
        const Walker& walker = *notes.walker;
        std::optional<RoughPassage> rough = search(walker, notes.bottleneck.has_value(), terms);
        if (!rough) return false;
        notes.passing.knots = ease_pace(walker, terms, *rough);
        notes.passing.swerve = ease_curve(walker, survey_.claims, terms, {}, *rough);
        notes.passage = {rough->lanes, rough->times};
        if (still_serves(trip, notes)) return true;

        notes.asked.clear();
        for (std::size_t lap = 0; lap < trip.laps.size(); ++lap) {
            const double from = rough->times[lap == 0 ? 0 : walker.lap_ends[lap - 1]];
            advice_.delays.push_back(
                {.task = trip.laps[lap]->id,
                 .lasts = notes.asked.emplace_back(rough->times[walker.lap_ends[lap]] - from)});
        }
        advice_.is_unsettled = true;
        return true;
    }

    /// Has the trip that brings one of those into its way give way to it, from the next round on.
    bool go_before_one_of(const Trip& trip, const TripNotes& notes, std::vector<Clash> met) {
        std::ranges::stable_partition(met,
                                      [](const Clash& clash) { return clash.with.span.end == HUGE_VAL; });
        for (const Clash& clash : met) {
            const auto other = clash.with.task ? memory_.trips.find(*clash.with.task) : memory_.trips.end();
            if (other == memory_.trips.end() || notes.goes_after.contains(other->first) ||
                (other->second.goes_after.contains(trip.id()) &&
                 (clash.with.is_walking || other->second.is_patient)))
                continue;
            other->second.goes_after.insert(trip.id());
            other->second.is_patient |= !clash.with.is_walking;
            return advice_.is_unsettled = true;
        }
        return false;
    }

    void put_off(TaskId task, double until) {
        advice_.delays.push_back({.task = task, .not_before = until});
        advice_.is_unsettled = true;
    }

    /// Has a move that would catch it as it sets off, such as a chair being drawn out, wait until it has
    /// gone.
    bool put_off_a_move(const Clash& clash) {
        const Claim& with = clash.with;
        // Where it is before and after the move is claimed in the same task's name.
        const bool is_a_move = std::ranges::any_of(survey_.moves, [&](std::size_t number) {
            const Claim& move = survey_.claims[number];
            return move.task == with.task && move.span.start == with.span.start &&
                   move.span.end == with.span.end;
        });
        if (!is_a_move || show_.graph.is_committed(*with.task) ||
            memory_.put_off[*with.task]++ >= most_put_offs)
            return false;
        const double wait = clash.time - with.span.start + time_to_get_clear;
        put_off(*with.task, show_.schedule[*with.task].start + wait);
        return true;
    }

    /// Gives back the time that it has been given.
    void start_afresh(const Trip& trip, TripNotes& notes) {
        for (const Task* lap : trip.laps) advice_.delays.push_back({.task = lap->id, .lasts = 0});
        notes.asked.assign(trip.laps.size(), 0);
        notes.passage.reset();
        advice_.is_unsettled = true;
    }

    /// Somebody else gives way in the next round, or else it starts later.
    void fail(const Trip& trip, TripNotes& notes, Terms terms, const Passage& plain, const Clash& grazed) {
        terms.margin = colliding;
        std::vector<Clash> met = clashes_of(*notes.walker, survey_.claims, plain, terms);
        // Cells are too coarse to tell a graze from a touch. The take will, unless it is with a passer-by,
        // who is soon gone.
        if (met.empty() && !(grazed.with.is_walking && can_wait_out(notes, grazed.with)))
            return meetings_.push_back({trip.actor, grazed});
        if (met.empty()) met = {grazed};
        for (const Clash& clash : std::views::reverse(met)) meetings_.push_back({trip.actor, clash});
        // One who was already on their way can still be stopped.
        const Clash& first = met.front();
        if (first.with.is_walking && show_.graph.is_committed(*first.with.task))
            meetings_.back() = {
                first.with.actor, {{.actor = trip.actor, .task = trip.id()}, first.time}, true};
        if (memory_.rounds >= most_rounds || go_before_one_of(trip, notes, met) || put_off_a_move(first))
            return;
        const bool is_a_shut_door = first.with.prop && first.with.span.start == -HUGE_VAL &&
                                    show_.stage()[*first.with.prop].kind->is("opening");
        if (can_wait_out(notes, first.with) ||
            (is_a_shut_door && !is_cued(trip) && notes.put_off++ < most_put_offs)) {
            const double wait = first.with.span.end - first.time + time_to_get_clear;
            return put_off(trip.id(), terms.due.front() + wait);
        }
        if (!notes.keeps_time || notes.put_off++ >= most_put_offs) return;
        for (Span& gate : terms.open) gate.end = HUGE_VAL;
        if (const std::optional<RoughPassage> late = search(*notes.walker, true, terms)) {
            const double lateness = late->times.back() - terms.open.back().start;
            put_off(trip.id(), terms.due.front() + lateness + 0.3);
        }
    }

    /// Its own claims take the place of what was kept for it, and all that the actor does next is as much
    /// later.
    void settle(const Trip& trip, TripNotes& notes) {
        double& shift = shifts_[trip.actor];
        Trip timed = trip;
        timed.span = {trip.span.start + shift, trip.span.end + shift};
        const double planned_end = timed.span.end;
        std::vector<motionlib::Clock::Knot> knots = show_.schedule[trip.id()].knots;
        for (motionlib::Clock::Knot& knot : knots) knot.time += shift;
        motionlib::Timing timing{motionlib::Clock(notes.passage ? notes.passing.knots : knots)};
        if (notes.passage) {
            timing.swerve = notes.passing.swerve;
            timed.span.end = notes.passage->times.back();
            advice_.passings.push_back(passing_of(trip, notes.passing.knots, timing.swerve));
        }
        claim_trip(show_, timed, timing, timed.span.start, survey_.claims);

        const double later = timed.span.end - planned_end;
        for (const auto& [number, start] : withheld_[trip.id()])
            survey_.claims[number].span.start = start + shift;
        for (const std::size_t number : survey_.claims_of[trip.actor]) {
            Claim& claim = survey_.claims[number];
            const bool was_kept = claim.ended_by == trip.id();
            if (was_kept) claim.ended_by.reset();
            if (was_kept && !claim.prop) {
                claim.span.end = timed.span.start;
                continue;
            }
            for (double* time : {&claim.span.start, &claim.span.end})
                *time += *time > timed.span.start + same_time ? later : 0;
        }
        shift += later;
    }

    Passing passing_of(const Trip& trip, std::vector<motionlib::Clock::Knot> knots,
                       const motionlib::Swerve& swerve) const {
        Passing passing{trip.actor, {}, std::move(knots), swerve};
        for (const Task* lap : trip.laps) passing.laps.push_back(lap->id);
        return passing;
    }

    bool passes_anything_new(const Trip& trip) const {
        constexpr double near = 1;  // metres
        return std::ranges::any_of(survey_.news, [&](std::size_t number) {
            const Claim& claim = survey_.claims[number];
            const double reach = near + claim.half.norm();
            return claim.span.start < trip.span.end &&
                   std::ranges::any_of(
                       trip.laps,
                       [&](const Task* lap) {
                           const scene::Curve& way = show_.schedule[*lap].way.value_or(lap->lap()->lap.curve);
                           return way.nearest(scene::raised(claim.middle, claim.floor), reach).distance <
                                  reach;
                       });
        });
    }

    /// A committed trip goes round what has come into its way since, at the pace that it had.
    void review(const Trip& trip) {
        const motionlib::Timing timing = timing_of(trip);
        if (timing.clock.end() > trip.span.end + on_time) return;  // it has been broken off
        const Slot& slot = show_.schedule[trip.id()];
        const Walker walker(trip.actor, trip.laps, *slot.route, timing.swerve);
        Terms terms{
            .due = times_of(trip, walker), .from = show_.now() + 0.1, .margin = brushing, .hurry = 1.35};
        for (const double time : terms.due) terms.open.push_back({time, time});
        std::vector<Clash> met =
            clashes_of(walker, survey_.claims, {std::vector<double>(walker.cells.size()), terms.due}, terms);
        std::erase_if(met, [](const Clash& clash) { return clash.with.is_walking; });
        if (met.empty()) return;
        std::optional<RoughPassage> rough = search(walker, false, terms);
        if (!rough) {
            if (!put_off_a_move(met.front())) meetings_.push_back({trip.actor, met.front(), true});
            return;
        }
        const motionlib::Swerve swerve = ease_curve(walker, survey_.claims, terms, timing.swerve, *rough);
        advice_.passings.push_back(passing_of(trip, slot.knots, swerve));
        claim_trip(show_, trip, {.clock = timing.clock, .swerve = swerve}, show_.now(), survey_.claims);
    }

    const Show& show_;
    Survey& survey_;
    Traffic::Memory& memory_;
    Advice& advice_;
    std::map<TaskId, std::size_t> numbers_;  ///< of the trips
    std::vector<bool> is_begun_;
    std::set<ActorId> is_under_way_;  ///< who has a trip that is waiting for others to be taken first
    Table<ActorId, double> shifts_;   ///< by how much each actor is later than last timed
    std::map<TaskId, std::vector<std::pair<std::size_t, double>>> withheld_;  ///< claims, and when they start
    std::vector<Meeting> meetings_;
};

}  // namespace

std::vector<Meeting> give_way(const Show& show, Survey& survey, Traffic::Memory& memory, Advice& advice) {
    return Round(show, survey, memory, advice).run();
}

}  // namespace cueline::director
