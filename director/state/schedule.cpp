#include "director/state/schedule.h"

namespace cueline::director {

void Schedule::apply(const Delay& delay) {
    Slot& slot = tasks[delay.task];
    slot.not_before = std::max(slot.not_before, delay.not_before);
    slot.lasts = delay.lasts.value_or(slot.lasts);
}

void Schedule::apply(const Passing& passing) {
    Slot& first = tasks[passing.laps.front()];
    first.knots = passing.knots;
    first.swerve = passing.swerve;
    // They may be out by an instant, and must not run into what comes before or after.
    const Span whole{first.start, tasks[passing.laps.back()].end};
    for (motionlib::Clock::Knot& knot : first.knots)
        knot.time = std::clamp(knot.time, whole.start, whole.end);
    if (tasks[passing.laps.back()].flows) first.knots.back().time = whole.end;
    if (passing.swerve.keys.empty()) return;

    std::vector<std::vector<Vec3>> ways(passing.laps.size());
    std::size_t lap = 0;
    for (const double natural : first.route->times_every(0.1)) {
        const std::size_t next = first.route->at(natural + 1e-9).lap;
        const Vec3 place = first.route->at(natural).place + passing.swerve.at(natural).at;
        for (ways[lap].push_back(place); lap < next;) ways[++lap].push_back(place);
    }
    for (lap = 0; lap < ways.size(); ++lap) {
        if (!ways[lap].empty()) tasks[passing.laps[lap]].way.emplace(std::move(ways[lap]));
    }
}

double Schedule::free_at(const TaskGraph::Lane& lane) const {
    // A batch starts when all before it is over, but for what it lays over that. So the last that did not
    // tells.
    double time = 0;
    for (const Task& task : std::views::reverse(std::span(lane.tasks).first(lane.committed))) {
        time = std::max(time, tasks[task.id].end);
        if (task.opens_a_batch) break;
    }
    return time;
}

}  // namespace cueline::director
