#include "director/load/crowd_course.h"

#include <numeric>
#include <queue>
#include <set>

namespace cueline::director {
namespace {

using scene::Curve;

// Metres.
constexpr double station_gap = 0.4;
constexpr double within_the_crowd = 3;  // from an extra to the start of a line that needs no leading up to
constexpr double shoulder_room = 0.35;  // from a wall to one who walks along it

Curve led_up_to(const Curve& line, const std::vector<Vec3>& starts) {
    const auto is_near = [&](const Vec3& start) { return (start - line.front()).norm() < within_the_crowd; };
    if (std::ranges::any_of(starts, is_near)) return line;
    std::vector<Vec3> points = line.points();
    points.insert(points.begin(),
                  std::accumulate(starts.begin(), starts.end(), Vec3(Vec3::Zero())) / double(starts.size()));
    return Curve(points);
}

/// Takes up to `count` vacant places that can be walked to from `middle`: the nearest of those in sight of
/// it, and then the nearest of the rest.
std::vector<Vec3> take_places_round(const Vec3& middle, std::size_t count, const StandingRoom& room,
                                    TakenPlaces& taken) {
    constexpr double cell = crowd_spacing / 2 + 0.005;  // metres
    constexpr double out_of_sight = 1e4;                // metres that it counts as
    using Cell = std::array<int, 2>;
    using Found =
        std::tuple<double, Cell, double>;  // how far it is, which it is, and the height of its floor
    std::priority_queue<Found, std::vector<Found>, std::greater<>> frontier;
    std::set<Cell> seen{Cell{}};
    frontier.emplace(0, Cell{}, middle.y());
    const auto place_of = [&](const Cell& which, double height) {
        return Vec3(middle.x() + cell * which[0], height, middle.z() + cell * which[1]);
    };
    std::vector<Vec3> places;
    while (places.size() < count && !frontier.empty()) {
        const auto [distance, which, height] = frontier.top();
        frontier.pop();
        const Vec3 place = place_of(which, height);
        if (taken.is_vacant(place, crowd_spacing) && room.has_room_at(place))
            taken.take(places.emplace_back(place));
        for (const Cell& step : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
            const Cell next{which[0] + step[0], which[1] + step[1]};
            const std::optional<Vec3> beside =
                seen.contains(next) ? std::nullopt : room.on_the_floor(place_of(next, height));
            if (!beside || !room.is_off_the_walls(*beside, cell)) continue;
            seen.insert(next);
            frontier.emplace(
                (*beside - middle).norm() + (room.is_in_sight(middle, *beside) ? 0 : out_of_sight), next,
                beside->y());
        }
    }
    return places;
}

/// Numbers into `offsets`, from the front to the back.
std::vector<std::size_t> front_to_back(const std::vector<CrowdCourse::Offset>& offsets) {
    std::vector<std::size_t> order(offsets.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return -offsets[i].along; });
    return order;
}

/// The foremost `count` of them, row by row, and each row from right to left.
std::vector<std::size_t> in_rows(const std::vector<CrowdCourse::Offset>& offsets, std::size_t count) {
    std::vector<std::size_t> order = front_to_back(offsets);
    order.resize(count);
    const auto abreast = std::size_t(std::ceil(std::sqrt(double(count))));
    for (std::size_t first = 0; first < count; first += abreast) {
        std::ranges::stable_sort(std::span(order).subspan(first, std::min(abreast, count - first)), {},
                                 [&](std::size_t i) { return offsets[i].left; });
    }
    return order;
}

bool is_a_sharp_turn(const Vec3& before, const Vec3& at, const Vec3& after) {
    return (at - before).normalized().dot((after - at).normalized()) < std::cos(scene::radians(50));
}

std::size_t side_of_offset(double left) {
    return left > 0 ? 0 : 1;
}

}  // namespace

CrowdCourse::CrowdCourse(const Curve& line, std::vector<Vec3> starts, const StandingRoom& room)
    : room_(room), starts_(std::move(starts)), line_(led_up_to(line, starts_)) {
    const scene::Mark outset{line_.front(), scene::yaw_of(point_at(0) - point_at(-1))};
    double width = 0;
    for (const Vec3& start : starts_) {
        width = std::max(width, std::abs(outset.to_local(start).x()));
        overrun_ = std::max(overrun_, 2 * (start - outset.at).norm() + 1);
    }

    // The crowd wheels over a stretch that is longer than it is wide, so that those on the inside of a corner
    // still go forward.
    const double reach = 0.5 + 1.2 * width;
    Vec3 forward = scene::ahead(outset.facing);
    while (along_of(stations_.size()) < line_.length() + overrun_) {
        const double along = along_of(stations_.size());
        const Vec3 chord = scene::level(point_at(along + reach) - point_at(along - reach));
        if (chord.norm() > 1e-3) forward = chord.normalized();
        stations_.push_back({point_at(along), forward});
    }
    for (const Vec3& start : starts_) offsets_.push_back(offset_of(start, 0));
    order_ = front_to_back(offsets_);
}

Vec3 CrowdCourse::point_at(double along) const {
    const double within = std::clamp(along, 0.0, line_.length());
    const double share = within / std::max(line_.length(), 1e-9);
    return line_.at(share) + (along - within) * scene::ahead(scene::yaw_of(line_.direction(share, 1)));
}

double CrowdCourse::along_of(std::size_t station) const {
    return station_gap * double(station) - overrun_;
}

std::size_t CrowdCourse::station_at(double along) const {
    return std::size_t(
        std::clamp(std::round((along + overrun_) / station_gap), 0.0, double(stations_.size() - 1)));
}

/// A line may pass a place more than once, so the search starts from `near_along`.
CrowdCourse::Offset CrowdCourse::offset_of(const Vec3& place, double near_along) const {
    const auto lead = [&](std::size_t i) { return (place - stations_[i].at).dot(stations_[i].forward); };
    std::size_t i = station_at(near_along);
    while (i + 1 < stations_.size() && lead(i) > station_gap / 2) ++i;
    while (i > 0 && lead(i) < -station_gap / 2) --i;
    return {along_of(i) + lead(i), (place - stations_[i].at).dot(stations_[i].left())};
}

/// The crowd keeps its shape about the end of the line. If that leaves any without room, there are other
/// places for as many, and all are shared out afresh.
std::vector<std::optional<Vec3>> CrowdCourse::choose_ends(TakenPlaces& taken) const {
    Offset middle;
    for (const Offset& offset : offsets_) {
        middle.along += offset.along / double(offsets_.size());
        middle.left += offset.left / double(offsets_.size());
    }
    std::vector<Vec3> places;
    for (const Offset& offset : offsets_) {
        const double along = line_.length() + offset.along - middle.along;
        const Vec3 aside = (offset.left - middle.left) * stations_[station_at(along)].left();
        const std::optional<Vec3> place = room_.on_the_floor(point_at(along) + aside);
        if (place && taken.is_vacant(*place, crowd_spacing) && room_.has_room_at(*place) &&
            room_.is_in_sight(line_.back(), *place))
            taken.take(places.emplace_back(*place));
    }
    if (places.size() == starts_.size()) return {places.begin(), places.end()};
    std::ranges::copy(take_places_round(line_.back(), starts_.size() - places.size(), room_, taken),
                      std::back_inserter(places));
    if (places.empty()) taken.take(places.emplace_back(line_.back()));
    return shared_out(places);
}

/// Those in front go farthest, so that nobody has to pass one who has arrived.
std::vector<std::optional<Vec3>> CrowdCourse::shared_out(const std::vector<Vec3>& places) const {
    std::vector<Offset> offsets;
    for (const Vec3& place : places) offsets.push_back(offset_of(place, line_.length()));
    const std::vector<std::size_t> extras = in_rows(offsets_, places.size());
    const std::vector<std::size_t> theirs = in_rows(offsets, places.size());
    std::vector<std::optional<Vec3>> ends(starts_.size());
    for (std::size_t i = 0; i < places.size(); ++i) ends[extras[i]] = places[theirs[i]];
    return ends;
}

/// Before and after a narrow place on the line, the crowd closes in at half a right angle.
void CrowdCourse::measure_widths(const std::array<double, 2>& wanted) {
    constexpr double stride = 0.2;  // metres
    for (std::size_t side = 0; side < 2; ++side) {
        std::vector<double> funnel(stations_.size(), HUGE_VAL);
        for (std::size_t i = 0; i < stations_.size(); ++i) {
            Station& station = stations_[i];
            const Vec3 step = (side == 0 ? stride : -stride) * station.left();
            std::optional<Vec3> place = room_.on_the_floor(station.at + step);
            while (station.free[side] < wanted[side] && place &&
                   room_.is_off_the_walls(*place, shoulder_room)) {
                station.free[side] += stride;
                place = room_.on_the_floor(*place + step);
            }
            if (along_of(i) >= 0 && along_of(i) <= line_.length()) funnel[i] = station.free[side];
            if (i > 0) funnel[i] = std::min(funnel[i], funnel[i - 1] + station_gap);
        }
        for (std::size_t i = stations_.size(); i-- > 0;) {
            if (i + 1 < funnel.size()) funnel[i] = std::min(funnel[i], funnel[i + 1] + station_gap);
            stations_[i].squeeze[side] = funnel[i] < wanted[side] ? funnel[i] / wanted[side] : 1;
        }
    }
}

Curve CrowdCourse::way_of(std::size_t extra, const Vec3& end) const {
    const Offset& from = offsets_[extra];
    const Offset to = offset_of(end, line_.length());
    const auto squeezed = [&](double left, std::size_t station) {
        return left * stations_[station].squeeze[side_of_offset(left)];
    };
    // One who starts or ends where the way is narrow is farther out than the rest, and joins them by degrees.
    const auto still_out = [&](const Offset& offset, double along) {
        const double out = offset.left - squeezed(offset.left, station_at(offset.along));
        return out * std::max(0.0, 1 - std::abs(along - offset.along) / std::max(std::abs(out), 1.0));
    };
    constexpr double longest_cut = 3;  // as a multiple of how far from the line it is
    std::vector<Vec3> points{starts_[extra]};
    std::vector<double> alongs{from.along};
    double last_narrows = -HUGE_VAL;
    for (std::size_t i = station_at(from.along) + 2; i + 2 <= station_at(to.along); ++i) {
        const Station& station = stations_[i];
        const double along = along_of(i);
        const double kept = std::lerp(from.left, to.left, (along - from.along) / (to.along - from.along));
        const double left = std::clamp(squeezed(kept, i) + still_out(from, along) + still_out(to, along),
                                       -station.free[1], station.free[0]);
        if (squeezed(kept, i) != kept) last_narrows = along;
        const std::optional<Vec3> point = room_.on_the_floor(station.at + left * station.left());
        if (!point || (*point - points.back()).dot(station.forward) < station_gap / 4) continue;

        // On the inside of a sharp corner, the way would hook back. It cuts across instead, though never past
        // a narrow place, which may be a door.
        const double earliest = std::max(along - longest_cut * std::abs(left), last_narrows);
        while (points.size() > 1 && alongs[points.size() - 2] > earliest &&
               is_a_sharp_turn(points[points.size() - 2], points.back(), *point) &&
               room_.is_in_sight(points[points.size() - 2], *point)) {
            points.pop_back();
            alongs.pop_back();
        }
        points.push_back(*point);
        alongs.push_back(along);
    }
    points.push_back(end);
    return Curve(std::move(points));
}

std::vector<std::optional<Curve>> CrowdCourse::ways(TakenPlaces& taken) {
    const std::vector<std::optional<Vec3>> ends = choose_ends(taken);
    std::array<double, 2> widths{};
    for (std::size_t i = 0; i < ends.size(); ++i) {
        if (!ends[i]) continue;
        for (const double left : {offsets_[i].left, offset_of(*ends[i], line_.length()).left})
            widths[side_of_offset(left)] = std::max(widths[side_of_offset(left)], std::abs(left));
    }
    measure_widths(widths);
    std::vector<std::optional<Curve>> ways(ends.size());
    for (std::size_t i = 0; i < ends.size(); ++i) {
        if (ends[i]) ways[i] = way_of(i, *ends[i]);
    }
    return ways;
}

}  // namespace cueline::director
