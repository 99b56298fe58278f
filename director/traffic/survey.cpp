#include "director/traffic/survey.h"

#include <utility>

namespace cueline::director {
namespace {

constexpr double widest_margin = 0.2;  // metres
constexpr double thicker_door = 0.2;   // metres
constexpr double setting_off = 1.2;    // seconds for which one who is about to go still needs their place

double widest_body(const Show& show) {
    double widest = 0;
    for (const ActorId actor : show.stage().actor_ids()) {
        widest = std::max(widest, PersonalSpace::radius_of(show.stage()[actor]));
        for (const Task& task : show.graph.lanes[actor].batch())
            widest = std::max(widest, task.lap() != nullptr ? task.lap()->radius : 0);
    }
    return widest;
}

/// When one of so many parts of a move may be under way, given that its pace is not even.
Span part_of(Span whole, std::size_t part, std::size_t parts) {
    constexpr double doubt = 1;  // seconds
    const auto at = [&](std::size_t i) {
        return std::lerp(whole.start, whole.end, double(i) / double(parts));
    };
    return {std::max(whole.start, at(part) - doubt), std::min(whole.end, at(part + 1) + doubt)};
}

class LaneSurvey {
public:
    LaneSurvey(const Show& show, ActorId actor, Survey& survey)
        : show_(show),
          actor_(actor),
          survey_(survey),
          member_(show.stage()[actor]),
          stance_{show.world.entrances[actor], member_.posture} {}

    /// Returns the tasks that move props.
    std::vector<const Task*> run() {
        const std::vector<Task>& tasks = show_.graph.lanes[actor_].tasks;
        const Presence& presence = show_.roster[actor_].presence;
        // One who has yet to enter, with nothing to do, is found a free place when the time comes.
        if (presence.leaves <= show_.now() || presence.enters == HUGE_VAL ||
            (tasks.empty() && presence.enters > show_.now()))
            return {};
        since_ = presence.enters - 1;

        const auto is_over = [&](const Task& task) {
            const Slot& slot = show_.schedule[task];
            return !task.is_gesture() && show_.graph.is_committed(task.id) && slot.end <= show_.now() &&
                   !slot.flows;
        };
        const auto last_over = std::ranges::find_if(tasks.rbegin(), tasks.rend(), is_over);
        if (last_over != tasks.rend()) {
            stance_ = last_over->ends;
            cause_ = last_over->id;
        }
        std::vector<const Task*> sweeping;
        for (const Task& task : std::span(last_over.base(), tasks.end())) {
            if (task.is_gesture() || task.rides()) continue;
            if (!member_.prop) task.lap() != nullptr ? add_lap(task) : add_move(task);
            if (!task.sweep.empty()) sweeping.push_back(&task);
        }
        if (!member_.prop) rest_until(presence.leaves);
        return sweeping;
    }

private:
    Claim body_in(const Stance& stance) const {
        const auto [back, front] = extent_of(member_, stance);
        return claim_along(back, front, PersonalSpace::radius_of(member_));
    }

    std::size_t add(Claim claim, Span span) {
        claim.span = span;
        claim.actor = actor_;
        claim.task = cause_;
        return survey_.claims_of[actor_].emplace_back(survey_.claims.add(claim));
    }

    std::size_t rest_until(double time) {
        if (trip_) survey_.trips[*std::exchange(trip_, std::nullopt)].rests_until = time;
        return add(body_in(stance_), {since_, time});
    }

    void add_lap(const Task& task) {
        const Slot& slot = show_.schedule[task];
        if (slot.route) {
            Claim& rest = survey_.claims[rest_until(slot.start)];
            if (!show_.graph.is_committed(task.id)) {
                rest.span.end += leaps_on_ ? 0 : setting_off;
                rest.ended_by = task.id;
            }
            trip_ = survey_.trips.size();
            survey_.trips.push_back({.actor = actor_, .span = slot, .comes_from_a_leap = leaps_on_});
            cause_ = task.id;
        }
        survey_.trips.back().laps.push_back(&task);
        survey_.trips.back().span.end = since_ = slot.end;
        stance_ = task.ends;
        leaps_on_ = false;
    }

    void add_move(const Task& task) {
        const Slot& slot = show_.schedule[task];
        const Claim before = body_in(stance_);
        const Claim after = body_in(task.ends);
        leaps_on_ = slot.flows;
        if ((after.middle - before.middle).norm() < same_place && after.half == before.half) return;
        rest_until(slot.start);
        cause_ = task.id;
        const std::vector<scene::Curve>& ways = show_.graph.step_of(task).ways;
        const std::vector<Vec3> places =
            ways.empty() ? std::vector{stance_.mark.at, task.ends.mark.at} : ways.front().samples(0.5);
        for (std::size_t i = 1; i < places.size(); ++i)
            survey_.moves.push_back(add(claim_along(places[i - 1], places[i], before.radius),
                                        part_of(slot, i - 1, places.size() - 1)));
        for (const Claim& body : {before, after}) {
            if (body.half.y() > 0) survey_.moves.push_back(add(body, slot));
        }
        stance_ = task.ends;
        since_ = slot.end;
    }

    const Show& show_;
    ActorId actor_;
    Survey& survey_;
    const scene::CastMember& member_;
    Stance stance_;
    double since_ = 0;
    std::optional<TaskId> cause_;      ///< of the stance
    std::optional<std::size_t> trip_;  ///< that ends in it
    bool leaps_on_ = false;
};

/// A prop is where it was until a task moves it, and then where it is left.
void claim_sweeps(const Show& show, std::vector<const Task*> tasks, Survey& survey) {
    std::ranges::stable_sort(
        tasks, {}, [&](const Task* task) { return std::pair(*task->prop, show.schedule[*task].start); });
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        const Task& task = *tasks[i];
        const Slot& slot = show.schedule[task];
        const ActorId actor = show.graph.step_of(task).actor;
        std::optional<TaskId> trip;
        for (const Trip& each : survey.trips) {
            if (each.actor == actor && each.span.start <= slot.start && !show.graph.is_committed(each.id()))
                trip = each.id();
        }
        const auto add = [&](const scene::Block& block, Span span) {
            Claim claim = claim_of(block);
            claim.span = span;
            claim.actor = actor;
            claim.prop = task.prop;
            claim.task = task.id;
            claim.ended_by = trip;
            return survey.claims_of[actor].emplace_back(survey.claims.add(claim));
        };
        const bool is_first = i == 0 || tasks[i - 1]->prop != task.prop;
        // A door that is shut is claimed thicker than it is, or a way could slip through it between two
        // cells.
        scene::Block before = task.sweep.front();
        if (const scene::StagedProp& prop = show.stage()[*task.prop];
            prop.kind->is("opening") &&
            std::abs(scene::wrapped(before.base.facing - prop.start.mark.facing)) < 0.01)
            before.size.z() += thicker_door;
        add(before, {is_first ? -HUGE_VAL : show.schedule[*tasks[i - 1]].end, slot.start});
        for (std::size_t k = 0; k < task.sweep.size(); ++k)
            survey.moves.push_back(add(task.sweep[k], part_of(slot, k, task.sweep.size())));
        if (i + 1 == tasks.size() || tasks[i + 1]->prop != task.prop)
            add(task.sweep.back(), {slot.end, HUGE_VAL});
    }
}

}  // namespace

Survey::Survey(const Show& show, std::span<const ActorId> disturbed)
    : claims(widest_body(show) + widest_margin), claims_of(show.stage().cast.size()) {
    std::vector<const Task*> sweeping;
    for (const ActorId actor : show.stage().actor_ids())
        std::ranges::copy(LaneSurvey(show, actor, *this).run(), std::back_inserter(sweeping));
    claim_sweeps(show, std::move(sweeping), *this);
    for (std::size_t number = 0; number < claims.size(); ++number) {
        const Claim& claim = claims[number];
        if ((claim.task && !show.graph.is_committed(*claim.task)) ||
            std::ranges::count(disturbed, claim.actor) > 0)
            news.push_back(number);
    }
}

void claim_trip(const Show& show, const Trip& trip, const motionlib::Timing& timing, double from,
                Claims& claims) {
    const motionlib::Route& route = *show.schedule[trip.id()].route;
    const LapWork& work = *trip.laps.front()->lap();
    const double interval = std::min(0.5, 0.65 / cruising_speed(show.setup.body(trip.actor), work.lap));
    std::vector<double> times{std::max(from, trip.span.start)};
    for (const Span& move : timing.clock.moves()) {
        const int gaps = int(std::clamp(std::ceil((move.end - move.start) / interval), 1.0, 1e5));
        for (int i = 0; i <= gaps; ++i) {
            const double time = std::lerp(move.start, move.end, double(i) / gaps);
            if (time > times.back() && time < trip.span.end) times.push_back(time);
        }
    }
    times.push_back(trip.span.end);

    const int parts = int(std::ceil(work.length / (2 * work.radius)));
    for (int part = 0; part <= parts; ++part) {
        const auto place_at = [&](double time) -> Vec3 {
            const double natural = timing.clock(time);
            const motionlib::Route::Point point = route.at(natural);
            return point.place + timing.swerve.at(natural).at +
                   (part == 0 ? Vec3::Zero() : Vec3(scene::ahead(point.facing) * work.length * part / parts));
        };
        Vec3 last = place_at(times.front());
        for (std::size_t i = 1; i < times.size(); ++i) {
            const Vec3 first = std::exchange(last, place_at(times[i]));
            claims.add({.span = {times[i - 1], times[i]},
                        .middle = scene::on_plan(first),
                        .travel = scene::on_plan(last - first),
                        .radius = work.radius,
                        .floor = first.y(),
                        .actor = trip.actor,
                        .is_walking = true,
                        .task = trip.id()});
        }
    }
}

}  // namespace cueline::director
