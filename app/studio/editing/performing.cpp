#include "app/studio/editing/performing.h"

#include <utility>

#include "app/studio/editing/edits.h"
#include "director/timing/anchors.h"
#include "motionlib/playback/drawn_pace.h"

namespace cueline::studio {
namespace {

std::vector<double> shares_of_points(std::span<const Vec3> points) {
    std::vector<double> shares{0};
    for (std::size_t i = 1; i < points.size(); ++i)
        shares.push_back(shares.back() + (points[i] - points[i - 1]).norm());
    const double length = std::max(shares.back(), 1e-9);
    for (double& share : shares) share /= length;
    return shares;
}

}  // namespace

void add_sample(std::vector<PenSample>& samples, const PenSample& pointer) {
    constexpr double least_move = 1.5;    // pixels
    constexpr double longest_gap = 0.3;   // seconds without a move that are still part of one
    constexpr double setting_off = 0.03;  // seconds
    if (samples.empty()) return;
    const bool has_moved = (pointer.pixel - samples.back().pixel).norm() >= least_move;
    // A mouse at rest says nothing, so the end of a rest is known only from what comes after it.
    if (PenSample rest = samples.back(); pointer.performs && pointer.time - rest.time > longest_gap) {
        rest.time = pointer.time - (has_moved ? setting_off : 0);
        samples.push_back(rest);
    }
    if (has_moved) samples.push_back(pointer);
}

double time_to_perform_from(const Sight& sight, const PenSample& pointer) {
    const director::Performance& performance = sight.performance;
    const scene::Stroke begun = lift(sight, std::array{pointer}, false).stroke;
    if (!begun.on || begun.when) return sight.time;
    const scene::Anchor& figure = begun.on->anchor;
    const std::optional<std::size_t> actor = find_actor(sight.scene, figure.of);
    double time = actor ? performance.take.presence(*actor).enters : 0;
    if (find_stroke(sight.scene, figure.of))
        time = director::time_of(sight.scene, performance, figure).value_or(sight.time);
    // What is already drawn on that figure comes first, but for a path, which the new stroke may replace.
    for (const director::Step& step : performance.steps) {
        const std::optional<std::size_t> stroke = find_stroke(sight.scene, step.source);
        const std::optional<scene::Attachment>& on =
            stroke ? performance.tree.readings[*stroke].on : std::nullopt;
        if (on && on->anchor == figure && !ends_of(performance.tree, *stroke))
            time = std::max(time, step.end);
    }
    return std::isfinite(time) ? time : sight.time;
}

void take_timing(scene::Stroke& stroke, const scene::Stroke& from) {
    stroke.times.clear();
    if (from.timing != scene::Timing::drawn || from.times.empty()) return;
    const std::vector<double> timed = shares_of_points(from.points);
    std::vector<std::pair<double, double>> places;  // shares and times
    for (std::size_t i = 0; i < timed.size(); ++i) places.emplace_back(timed[i], from.times[i]);
    for (const double share : shares_of_points(stroke.points)) {
        if (!std::ranges::binary_search(timed, share))
            places.emplace_back(share, motionlib::interpolated(timed, from.times, share));
    }
    std::ranges::sort(places);
    const scene::Curve way(std::exchange(stroke.points, {}));
    for (const auto& [share, time] : places) {
        stroke.points.push_back(rounded(way.at(share)));
        stroke.times.push_back(std::round(time * 1000) / 1000);
    }
    stroke.timing = scene::Timing::drawn;
    stroke.pixel = from.pixel;
}

}  // namespace cueline::studio
