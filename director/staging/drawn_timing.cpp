#include "director/staging/drawn_timing.h"

#include <numeric>

#include <fmt/format.h>

#include "scene/text.h"

namespace cueline::director {
namespace {

using motionlib::DrawnPace;

constexpr motionlib::Steadiness of_a_traveller{.tremor = 0.04, .shortest_move = 0.25, .blur = 0.15};
constexpr motionlib::Steadiness of_a_limb{.tremor = 0.008, .shortest_move = 0.03, .blur = 0.05};

/// What is lost in setting off and in stopping is not worth a word.
void warn_if_behind_the_pen(const Performer& who, double drawn, double takes, std::string_view what) {
    constexpr double allowance = 0.4;  // seconds
    if (takes < 1.15 * drawn + allowance || who.root.manner.duration) return;
    who.warn(scene::Code::too_fast,
             fmt::format("is drawn faster than {} can go, so it falls behind the pen", what));
}

/// Seconds by which the laps that the actor is just finishing take longer than the pen did.
double lateness_of_laps(const Performer& who) {
    motionlib::Journey journey;
    double due = 0;
    for (const Task& task : std::views::reverse(who.work.graph.lanes[who.actor].batch())) {
        if (task.rides()) continue;
        const LapWork* work = task.lap();
        if (work == nullptr || work->lap.due.empty()) break;
        if (journey.laps.empty()) journey.end_facing = work->end_facing;
        journey.start = work->start;
        journey.laps.insert(journey.laps.begin(), work->lap);
        due += work->lap.due.back() / work->lap.speed;
    }
    if (journey.laps.empty()) return 0;
    const std::vector<double> takes = route_of(who.body, journey)->lap_durations();
    return std::accumulate(takes.begin(), takes.end(), 0.0) - due;
}

}  // namespace

std::optional<DrawnPace> drawn_pace(const Performer& who) {
    const grammar::Motion* motion = who.call.drawn;
    const scene::Stroke* stroke = who.call.stroke;
    if (motion == nullptr || stroke == nullptr || stroke->timing != scene::Timing::drawn) return std::nullopt;
    const std::vector<double>& times = stroke->times;
    if (times.empty() || !std::ranges::is_sorted(times) || times.back() == times.front()) {
        if (motion->from == 0 && !who.stage[who.actor].is_extra()) {
            who.warn(scene::Code::done_otherwise,
                     fmt::format("is to be timed as it was drawn, but {}; it keeps its natural pace",
                                 times.empty() ? "has no \"times\"" : "its \"times\" do not go forward"));
        }
        return std::nullopt;
    }
    return DrawnPace(*stroke, motion->curve, {motion->from, motion->to},
                     motion->travels ? of_a_traveller : of_a_limb);
}

std::shared_ptr<const motionlib::Progress> drawn_progress(const Performer& who, double metres,
                                                          const motionlib::Progress::Limits& limits) {
    const std::optional<DrawnPace> pace = drawn_pace(who);
    if (!pace) return nullptr;
    auto progress = std::make_shared<const motionlib::Progress>(*pace, metres, limits);
    double drawn = pace->moving_time(1);
    for (const DrawnPace::Pause& pause : pace->pauses()) drawn += pause.seconds;
    warn_if_behind_the_pen(who, drawn, progress->seconds(),
                           who.call.prop ? who.name_of(grammar::entity_of(*who.call.prop)) : "a body");
    return progress;
}

void check_drawn_pace(const Performer& who, const DrawnPace& pace, const motionlib::Lap& lap) {
    if (who.stage[who.actor].is_extra()) return;
    const double top_speed = cruising_speed(who.body, lap) / lap.speed * greatest_speed(lap);
    warn_if_behind_the_pen(who, pace.moving_time(1), who.call.drawn->curve.length() / top_speed,
                           "a " + scene::spoken(scene::name_of(lap.gait)));
}

void pace_lap(const Performer& who, const DrawnPace& pace, double from, double to, motionlib::Lap& lap) {
    constexpr double spacing = 0.1;  // metres
    const int gaps = int(std::ceil(lap.curve.length() / spacing)) + 1;
    double briefest = HUGE_VAL;
    lap.due = {0};
    for (int i = 1; i <= gaps; ++i) {
        const double due = pace.moving_time(std::lerp(from, to, double(i) / gaps)) - pace.moving_time(from);
        briefest = std::min(briefest, due - lap.due.back());
        lap.due.push_back(due);
    }
    // Its speed is the pen's greatest, so that no cue or duration can hurry any part of it past what a body
    // can do.
    lap.speed = 1;
    const double peak =
        lap.curve.length() / gaps / std::max(briefest, same_time) / cruising_speed(who.body, lap);
    lap.speed = std::clamp(peak, 0.1, greatest_speed(lap));
    for (double& due : lap.due) due *= lap.speed;
    lap.speed *= who.root.manner.speed.value_or(1);
}

void pause_as_drawn(Performer& who, StepId step, const DrawnPace::Pause& pause) {
    Task& task = who.pause(step, pause.after_lateness(lateness_of_laps(who)));
    task.from = task.to = pause.share;
}

}  // namespace cueline::director
