#include "motionlib/generators/locomotion/route.h"

#include <algorithm>

#include "motionlib/generators/locomotion/cycle.h"
#include "motionlib/playback/drawn_pace.h"
#include "scene/easing.h"

namespace cueline::motionlib {
namespace {

using scene::radians;

// At the standard height.
constexpr double node_spacing = 0.05;  // metres
constexpr double jitter_radius = 0.06;
constexpr double lead_in = 0.2;  // seconds in which the weight shifts before the body moves
constexpr double lead_out = 0.3;

/// The short way round. An exact about-turn goes left, however the scene is turned.
double turn_between(double from, double to) {
    constexpr double bias = 1e-4;
    return scene::wrapped(to - from - bias) + bias;
}

/// Seconds into the lap.
double due_at(const Lap& lap, double share) {
    if (lap.due.empty()) return 0;
    const double place = share * double(lap.due.size() - 1);
    const std::size_t before = std::min(std::size_t(place), lap.due.size() - 2);
    return std::lerp(lap.due[before], lap.due[before + 1], place - double(before)) / lap.speed;
}

/// A lap whose pace was drawn may go faster than the pen did, to make up for a start or a turn.
Journey with_speed_in_hand(Journey journey) {
    for (Lap& lap : journey.laps) {
        if (lap.due.empty()) continue;
        const double speed = std::clamp(1.5 * lap.speed, 1.0, greatest_speed(lap));
        for (double& due : lap.due) due *= speed / lap.speed;
        lap.speed = speed;
    }
    return journey;
}

}  // namespace

void add_to(scene::Recipe& recipe, const Lap& lap) {
    recipe.add(lap.curve, lap.gait, lap.stance, lap.speed, lap.energy, lap.sight, lap.cycle, lap.faces,
               lap.style, lap.due);
}

void add_to(scene::Recipe& recipe, const Journey& journey) {
    recipe.add(journey.start, journey.laps, journey.end_facing, journey.aside, journey.from_leap,
               journey.into_leap);
    recipe.add(journey.uneven_set != nullptr ? journey.uneven_set->floors : scene::Fingerprint());
}

double cruising_speed(const Body& body, const Lap& lap) {
    return (lap.cycle ? lap.cycle->stride.speed : pace_of(lap.gait).speed) * lap.speed * body.scale /
           body.tempo;
}

double greatest_speed(const Lap& lap) {
    const Pace& pace = pace_of(lap.gait);
    return lap.cycle ? std::max(pace.top_speed / lap.cycle->stride.speed, 1.0) : pace.top_speed / pace.speed;
}

Route::Route(const Body& body, const Journey& journey) {
    const Journey quickest = with_speed_in_hand(journey);
    lay_nodes(body, quickest);
    face_the_way(body, quickest);
    set_times(body, quickest);
    keep_up_with_the_pen(quickest);
}

void Route::lay_nodes(const Body& body, const Journey& journey) {
    for (std::size_t i = 0; i < journey.laps.size(); ++i) {
        scene::Curve curve = journey.laps[i].curve.smoothed(jitter_radius * body.scale);
        if (journey.uneven_set != nullptr) {
            const scene::Curve ramp = curve.smoothed(0.2 * body.scale);
            curve = curve.mapped(
                [&](const Vec3& p, double share) { return Vec3(p.x(), ramp.at(share).y(), p.z()); });
        }
        if (journey.into_leap && i + 1 == journey.laps.size() && curve.length() > 0) {
            curve = curve.slice(0, 1 - std::min(0.5, leap_approach * body.scale / curve.length()));
        }
        const std::vector<Vec3> places =
            curve.samples(std::min(node_spacing * body.scale, curve.length() / 4 + 1e-9));
        const double due = nodes_.empty() ? 0 : nodes_.back().due;
        for (std::size_t k = nodes_.empty() ? 0 : 1; k < places.size(); ++k) {
            // On stairs a step is one tread long.
            const double slope = std::abs(curve.direction(double(k) / double(places.size() - 1), 0.4).y());
            const double on_stairs = std::min(0.62 * body.scale, cruising_speed(body, journey.laps[i]));
            nodes_.push_back(
                {{places[k], 0, i},
                 std::lerp(cruising_speed(body, journey.laps[i]), on_stairs, scene::ramp(slope, 0.08, 0.3))});
            nodes_.back().due = due + due_at(journey.laps[i], double(k) / double(places.size() - 1));
        }
    }
}

void Route::face_the_way(const Body& body, const Journey& journey) {
    std::vector<Vec3> places;
    std::vector<double> distances;
    for (const Node& node : nodes_) {
        distances.push_back(places.empty() ? 0
                                           : distances.back() + (node.point.place - places.back()).norm());
        places.push_back(node.point.place);
    }
    const scene::Curve path(places);
    const double length = path.length();
    // A shuffle of a few inches needs no turning toward.
    const bool on_the_spot = length < 0.12 * body.scale;

    double facing = journey.start.facing;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        const Lap& lap = journey.laps[nodes_[i].point.lap];
        if (lap.faces) {
            facing += turn_between(facing, scene::yaw_of(*lap.faces - places[i]));
        } else if (!on_the_spot) {
            // On all fours the feet are on the mark, and the body lies along the path ahead of them.
            const double ahead = (lap.gait == Gait::crawl ? 1.0 : lap.sight) * body.scale;
            const double from = std::min(distances[i] - 0.2 * body.scale, length - 0.3 * body.scale);
            const Vec3 chord = path.at((distances[i] + ahead) / length) - path.at(from / length);
            if (chord.norm() > 1e-4) facing += turn_between(facing, scene::yaw_of(chord) + lap.stance);
        }
        nodes_[i].point.facing = facing;
    }

    // People turn as they set off and as they arrive. Only what is too much for that is a pivot.
    const double at_start = journey.start.facing - nodes_.front().point.facing;
    const double at_end = length == 0         ? journey.end_facing - facing
                          : journey.into_leap ? 0
                                              : turn_between(facing, journey.end_facing);
    const double blend = std::min(0.7 * body.scale, length);
    for (std::size_t i = 0; i < nodes_.size() && !on_the_spot; ++i) {
        nodes_[i].point.facing +=
            std::clamp(at_start, -radians(65), radians(65)) * scene::ramp(distances[i], blend, 0) +
            std::clamp(at_end, -radians(55), radians(55)) * scene::ramp(distances[i], length - blend, length);
    }
    Node first = nodes_.front();
    first.point.facing = journey.start.facing;
    if (!journey.from_leap) nodes_.insert(nodes_.begin(), 2, first);
    Node last = nodes_.back();
    last.point.facing = facing + at_end;
    if (!journey.into_leap) nodes_.insert(nodes_.end(), 2, last);
}

void Route::set_times(const Body& body, const Journey& journey) {
    const std::size_t last = nodes_.size() - 1;
    // Each of these is of the stretch that ends at node `i`.
    const auto lap = [&](std::size_t i) -> const Lap& { return journey.laps[nodes_[i].point.lap]; };
    const auto length = [&](std::size_t i) {
        return (nodes_[i].point.place - nodes_[i - 1].point.place).norm();
    };
    const auto acceleration = [&](std::size_t i) {
        return pace_of(lap(i).gait).acceleration * std::max(lap(i).speed, 0.5);
    };
    const auto turn = [&](std::size_t i) {
        return std::abs(nodes_[i].point.facing - nodes_[i - 1].point.facing);
    };
    const auto turning_time = [&](std::size_t i) {
        return turn(i) * body.tempo /
               (pace_of(lap(i).gait).turn_rate * lap(i).speed * std::pow(body.litheness(), 0.75));
    };

    for (std::size_t i = 1; i <= last; ++i) {
        double limit = length(i) == 0 ? 0 : HUGE_VAL;
        if (turn(i) > 1e-9)
            limit =
                std::min(length(i) / turning_time(i), std::sqrt(1.2 * acceleration(i) * length(i) / turn(i)));
        nodes_[i - 1].limit = std::min(nodes_[i - 1].limit, limit);
        nodes_[i].limit = std::min(nodes_[i].limit, limit);
    }
    const auto reach_from = [&](std::size_t from, std::size_t to, std::size_t stretch) {
        const double speed = nodes_[from].limit;
        nodes_[to].limit = std::min(nodes_[to].limit,
                                    std::sqrt(speed * speed + 2 * acceleration(stretch) * length(stretch)));
    };
    for (std::size_t i = 1; i <= last; ++i) reach_from(i - 1, i, i);
    for (std::size_t i = last; i > 0; --i) reach_from(i, i - 1, i);

    for (std::size_t i = 1; i <= last; ++i) {
        const double mean_speed = std::max((nodes_[i - 1].limit + nodes_[i].limit) / 2, 1e-6);
        const double from_rest =
            2 * std::sqrt(length(i) / acceleration(i)) + length(i) / cruising_speed(body, lap(i));
        double seconds = std::max(std::min(length(i) / mean_speed, from_rest), turning_time(i));
        const double unhurried = body.tempo / std::sqrt(lap(i).speed);
        if (i == 1 && !journey.from_leap) seconds = lead_in * unhurried;
        if (i == last && !journey.into_leap) seconds = lead_out * unhurried;
        nodes_[i].time = nodes_[i - 1].time + seconds;
    }
    // However short the way, it takes two steps.
    if (const double least = 1.05 * body.tempo / std::sqrt(lap(last).speed);
        !journey.from_leap && !journey.into_leap) {
        const double stretch = std::max(1.0, least / nodes_.back().time);
        for (Node& node : nodes_) node.time *= stretch;
    }
}

void Route::keep_up_with_the_pen(const Journey& journey) {
    constexpr double foresight = 0.4;  // seconds
    constexpr double closing = 2;      // seconds in which the time for the last step is gained
    const auto lap = [&](std::size_t i) -> const Lap& { return journey.laps[nodes_[i].point.lap]; };
    for (std::size_t first = 0; first + 1 < nodes_.size(); ++first) {
        if (lap(first + 1).due.empty()) continue;
        const Node start = nodes_[first];
        std::vector<PacePoint> points{
            {.due = start.time, .limit = start.limit, .time = start.time, .speed = start.limit}};
        std::size_t end = first + 1;
        for (; end < nodes_.size() && !lap(end).due.empty(); ++end) {
            const Node& node = nodes_[end];
            points.push_back({points.back().gone + (node.point.place - nodes_[end - 1].point.place).norm(),
                              start.time + node.due - start.due, node.limit,
                              node.time - nodes_[end - 1].time});
        }
        if (const double over = points.back().due; end == nodes_.size() && !journey.into_leap) {
            for (PacePoint& point : points)
                point.due -= lead_out * scene::ramp(point.due, over - closing, over);
        }
        keep_up(points, pace_of(lap(end - 1).gait).acceleration * lap(end - 1).speed, foresight);
        const double later = points.back().time - nodes_[end - 1].time;
        for (std::size_t i = first; i < nodes_.size(); ++i)
            nodes_[i].time = i < end ? points[i - first].time : nodes_[i].time + later;
        first = end - 1;
    }
}

Route::Point Route::at(double natural_time) const {
    const auto next =
        std::ranges::upper_bound(nodes_.begin() + 1, nodes_.end() - 1, natural_time, {}, &Node::time);
    const Node& from = *std::prev(next);
    const double share = scene::ramp(natural_time, from.time, next->time);
    return {from.point.place + share * (next->point.place - from.point.place),
            std::lerp(from.point.facing, next->point.facing, share), next->point.lap};
}

std::vector<double> Route::times_every(double metres) const {
    std::vector<double> times{0};
    double gone = metres / 2;
    for (std::size_t i = 1; i + 1 < nodes_.size(); ++i) {
        gone += (nodes_[i].point.place - nodes_[i - 1].point.place).norm();
        if (gone < metres - 1e-6 && nodes_[i + 1].point.lap == nodes_[i].point.lap) continue;
        if (nodes_[i].time > times.back()) times.push_back(nodes_[i].time);
        gone = 0;
    }
    if (nodes_.back().time > times.back()) times.push_back(nodes_.back().time);
    return times;
}

std::vector<double> Route::lap_durations() const {
    std::vector<double> durations(nodes_.back().point.lap + 1, 0);
    for (std::size_t i = 1; i < nodes_.size(); ++i)
        durations[nodes_[i].point.lap] += nodes_[i].time - nodes_[i - 1].time;
    return durations;
}

}  // namespace cueline::motionlib
