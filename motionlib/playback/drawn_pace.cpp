#include "motionlib/playback/drawn_pace.h"

#include <algorithm>

#include "motionlib/pose/signal.h"
#include "scene/limits.h"

namespace cueline::motionlib {
namespace {

using scene::Vec3;

constexpr double pen_interval = 0.02;  // seconds
constexpr double most_pen_samples = 4000;
constexpr double shortest_pen_rest = 0.35;  // seconds

/// Where the pen was at even times, with its rests taken out.
struct PenTrack {
    std::vector<Vec3> places;
    std::vector<double> gone;    ///< metres to each
    std::vector<double> moving;  ///< seconds to each
    struct Rest {
        double gone = 0;
        double seconds = 0;
    };
    std::vector<Rest> rests;
};

PenTrack track_of_pen(const scene::Stroke& stroke, double tremor) {
    const std::vector<double>& times = stroke.times;
    const double seconds = std::min(times.back() - times.front(), scene::limits::seconds);
    const int gaps = int(std::clamp(std::ceil(seconds / pen_interval), 8.0, most_pen_samples));
    const double interval = seconds / gaps;
    std::vector<Vec3> places;
    for (int i = 0; i <= gaps; ++i) {
        const double time = std::lerp(times.front(), times.back(), double(i) / gaps);
        const auto next =
            std::size_t(std::upper_bound(times.begin() + 1, times.end() - 1, time) - times.begin());
        const Vec3& from = stroke.points[next - 1];
        places.emplace_back(from +
                            scene::ramp(time, times[next - 1], times[next]) * (stroke.points[next] - from));
    }
    PenTrack track{{places.front()}, {0}, {0}};
    for (int i = 0; i < gaps;) {
        int until = i;
        while (until < gaps && (places[until + 1] - places[i]).norm() <= tremor) ++until;
        const bool rests = (until - i) * interval >= shortest_pen_rest;
        if (rests)
            track.rests.push_back(
                {track.gone.back() + (places[until] - places[i]).norm(), (until - i) * interval});
        i = rests ? until : i + 1;
        track.gone.push_back(track.gone.back() + (places[i] - track.places.back()).norm());
        track.moving.push_back(track.moving.back() + (rests ? 0 : interval));
        track.places.push_back(places[i]);
    }
    return track;
}

/// Metres along the track to where it is nearest to a place. It may pass there twice, so `guess` counts too.
double metres_along_track(const PenTrack& track, const Vec3& place, double guess) {
    constexpr double weight_of_the_guess = 0.2;
    double best = guess;
    double least = HUGE_VAL;
    for (std::size_t i = 1; i < track.places.size(); ++i) {
        const Vec3 step = track.places[i] - track.places[i - 1];
        const Vec3 offset = place - track.places[i - 1];
        const double along = scene::ramp(offset.dot(step), 0, step.squaredNorm());
        const double gone = std::lerp(track.gone[i - 1], track.gone[i], along);
        const double miss = (offset - along * step).norm() + weight_of_the_guess * std::abs(gone - guess);
        if (miss < least) least = miss, best = gone;
    }
    return best;
}

}  // namespace

double interpolated(std::span<const double> xs, std::span<const double> ys, double x) {
    if (x <= xs.front()) return ys.front();
    if (x > xs.back()) return ys.back();
    const auto next = std::size_t(std::ranges::lower_bound(xs, x) - xs.begin());
    return std::lerp(ys[next - 1], ys[next], scene::ramp(x, xs[next - 1], xs[next]));
}

DrawnPace::DrawnPace(const scene::Stroke& stroke, const scene::Curve& curve, std::array<double, 2> shares,
                     const Steadiness& steadiness) {
    constexpr double pixels_of_tremor = 2;
    constexpr double left_behind = 0.3;  // metres
    const PenTrack track =
        track_of_pen(stroke, std::max(steadiness.tremor, pixels_of_tremor * stroke.pixel.value_or(0)));
    const auto [from, to] = shares;
    const double near = steadiness.shortest_move;

    // The curve is the ink without hooks and wiggles, and may have gone along with its figure.
    const scene::Curve ink(track.places);
    const Vec3 middle = curve.at(0.5);
    const Vec3 offset =
        ink.nearest(middle).distance > left_behind ? Vec3(ink.at((from + to) / 2) - middle) : Vec3::Zero();
    const int gaps = int(std::clamp(curve.length() / near, 8.0, 200.0));
    std::vector<double> along{0};
    std::vector<double> gone{metres_along_track(track, curve.front() + offset, from * ink.length())};
    for (int i = 1; i <= gaps; ++i) {
        const double guess = gone.back() + (to - from) * ink.length() / gaps;
        along.push_back(double(i) / gaps);
        gone.push_back(
            std::max(gone.back(), metres_along_track(track, curve.at(along.back()) + offset, guess)));
    }

    const bool ends_the_stroke = (1 - to) * ink.length() < near;
    for (const PenTrack::Rest& rest : track.rests) {
        if (rest.gone < gone.front() - near || rest.gone >= gone.back() + (ends_the_stroke ? near : -near))
            continue;
        double share = interpolated(gone, along, rest.gone);
        if (std::min(share, 1 - share) * curve.length() < near) share = std::round(share);
        if (pauses_.empty() || (share - pauses_.back().share) * curve.length() >= near)
            pauses_.push_back({share});
        pauses_.back().seconds += rest.seconds;
    }

    const double start = interpolated(track.gone, track.moving, gone.front());
    const double seconds =
        std::max(interpolated(track.gone, track.moving, gone.back()) - start, pen_interval);
    const int samples = int(std::clamp(seconds / pen_interval, 2.0, most_pen_samples));
    Signal<double> passed(0, seconds, seconds / samples, [&](double time) {
        return time <= 0 ? 0
                         : interpolated(gone, along, interpolated(track.moving, track.gone, start + time));
    });
    passed.smooth(steadiness.blur);
    times_ = shares_ = {0};
    for (int i = 1; i <= samples; ++i) {
        times_.push_back(seconds * i / samples);
        shares_.push_back(i == samples ? 1 : std::clamp(passed(times_.back()), shares_.back(), 1.0));
    }
}

double DrawnPace::moving_time(double share) const {
    return interpolated(shares_, times_, share);
}

void keep_up(std::span<PacePoint> points, double acceleration, double foresight) {
    constexpr double slowest = 0.01;  // metres a second
    std::size_t aim = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const PacePoint& from = points[i - 1];
        PacePoint& to = points[i];
        aim = std::max(aim, i);
        while (aim + 1 < points.size() && points[aim].due < from.time + foresight) ++aim;
        const double wanted = (points[aim].gone - from.gone) / std::max(points[aim].due - from.time, 1e-6);
        const double square = from.speed * from.speed;
        const double change = 2 * acceleration * (to.gone - from.gone);
        const double possible =
            std::clamp(wanted, std::sqrt(std::max(square - change, 0.0)), std::sqrt(square + change));
        to.speed = std::min(std::max(possible, slowest), to.limit);
        const double speeds = from.speed + to.speed;
        const bool moves = to.gone > from.gone && speeds > 0;
        to.time = from.time + to.quickest * (moves ? (from.limit + to.limit) / speeds : 1);
    }
}

Progress::Progress(const DrawnPace& pace, double metres, const Limits& limits)
    : metres_(std::max(metres, 1e-6)) {
    for (const DrawnPace::Pause& pause : pace.pauses()) {
        add_move(pace, pause.share, limits);
        PacePoint rested = points_.back();
        rested.time += pause.after_lateness(rested.time - rested.due);
        rested.due = rested.time;
        points_.push_back(rested);
    }
    add_move(pace, 1, limits);
}

void Progress::add_move(const DrawnPace& pace, double to, const Limits& limits) {
    const std::size_t first = points_.size() - 1;
    const double from = points_[first].gone / metres_;
    if (to <= from + 1e-9) return;
    const double sets_off = points_[first].time - pace.moving_time(from);
    const int gaps = int(
        std::clamp((pace.moving_time(to) - pace.moving_time(from)) / pen_interval, 50.0, most_pen_samples));
    const double gap = (to - from) * metres_ / gaps;
    const auto reached = [&](double speed) {
        return std::sqrt(speed * speed + 2 * limits.acceleration * gap);
    };
    for (int i = 1; i <= gaps; ++i) {
        const double share = std::lerp(from, to, double(i) / gaps);
        const double limit = i == gaps ? 0 : std::min(limits.speed(share), reached(points_.back().limit));
        points_.push_back({share * metres_, sets_off + pace.moving_time(share), limit});
    }
    const std::span<PacePoint> move = std::span(points_).subspan(first);
    for (std::size_t i = move.size() - 1; i > 0; --i) {
        move[i - 1].limit = std::min(move[i - 1].limit, reached(move[i].limit));
        move[i].quickest = 2 * gap / (move[i - 1].limit + move[i].limit);
    }
    keep_up(move, limits.acceleration, limits.foresight);
}

double Progress::share_at(double time) const {
    const auto to =
        std::ranges::upper_bound(points_.begin() + 1, points_.end() - 1, time, {}, &PacePoint::time);
    const PacePoint& from = *std::prev(to);
    const double span = to->time - from.time;
    return scene::hermite(from.gone, from.speed * span, to->gone, to->speed * span,
                          scene::ramp(time, from.time, to->time)) /
           metres_;
}

double Progress::time_of(double share) const {
    const double gone = share * metres_;
    const auto to =
        std::ranges::lower_bound(points_.begin() + 1, points_.end() - 1, gone, {}, &PacePoint::gone);
    const PacePoint& from = *std::prev(to);
    return share <= 0 ? 0 : std::lerp(from.time, to->time, scene::ramp(gone, from.gone, to->gone));
}

}  // namespace cueline::motionlib
