#include "director/film/operating.h"

#include "scene/easing.h"

namespace cueline::director {
namespace {

using scene::Vec3;

/// A monotone cubic, whose slope at a knot is the harmonic mean of those on either side. Knots are times and
/// values.
double through(const std::vector<std::pair<double, double>>& knots, double time) {
    const auto next = std::ranges::upper_bound(knots, time, {}, &std::pair<double, double>::first);
    if (next == knots.begin()) return knots.front().second;
    if (next == knots.end()) return knots.back().second;
    const auto chord = [&](std::size_t i) {
        return (knots[i + 1].second - knots[i].second) / (knots[i + 1].first - knots[i].first);
    };
    const auto slope = [&](std::size_t i) {
        if (i == 0 || i + 1 == knots.size() || chord(i - 1) * chord(i) <= 0) return 0.0;
        return 2 / (1 / chord(i - 1) + 1 / chord(i));
    };
    const auto i = std::size_t(next - knots.begin()) - 1;
    const double length = knots[i + 1].first - knots[i].first;
    return scene::hermite(knots[i].second, slope(i) * length, knots[i + 1].second, slope(i + 1) * length,
                          (time - knots[i].first) / length);
}

/// One number of a camera, which is `unkeyed` as a shot starts unless a key at 0 says otherwise.
template <class Value, class Read>
double keyed(const scene::Camera& camera, std::optional<Value> scene::CameraKey::* channel, Read read,
             double unkeyed, double seconds) {
    std::vector<std::pair<double, double>> knots{{0, unkeyed}};
    for (const scene::CameraKey& key : camera.keys) {
        if (!(key.*channel)) continue;
        if (key.time <= knots.back().first) knots.pop_back();
        knots.emplace_back(key.time, read(*(key.*channel)));
    }
    return through(knots, seconds);
}

/// From about -1 to 1. The frequencies have no common period, and each channel has its own.
double tremor(int channel, double time) {
    struct Wave {
        double hertz;
        double size;
    };
    constexpr auto waves = std::to_array<Wave>({{0.23, 0.5}, {0.59, 0.32}, {1.37, 0.16}, {3.1, 0.05}});
    double sum = 0;
    for (const auto& [hertz, size] : waves)
        sum +=
            size * std::sin(2 * scene::pi * hertz * (1 + 0.083 * channel) * time + 7 * hertz + 2.4 * channel);
    return sum;
}

}  // namespace

void apply_keys(const scene::Camera& camera, double seconds, Viewpoint& view) {
    using scene::CameraKey;
    if (camera.keys.empty()) return;
    for (int axis = 0; axis < 3; ++axis) {
        const auto along = [axis](const Vec3& point) { return point[axis]; };
        view.eye[axis] += keyed(camera, &CameraKey::at, along, camera.at[axis], seconds) - camera.at[axis];
        view.target[axis] = keyed(camera, &CameraKey::look_at, along, view.target[axis], seconds);
    }
    view.roll = keyed(camera, &CameraKey::roll, scene::radians, view.roll, seconds);
    // A zoom looks even when the focal length changes by a steady factor.
    const auto factor = [&](double lens) { return std::log(lens / view.lens); };
    view.lens *= std::exp(keyed(camera, &CameraKey::lens, factor, 0, seconds));
}

void apply_handheld(double amount, double time, Viewpoint& view) {
    constexpr double greatest_sway = 0.035;  // metres
    constexpr double greatest_stray = 0.09;  // of half the picture's width
    constexpr double greatest_lean = scene::radians(1.6);
    if (amount == 0) return;
    const double stray = amount * greatest_stray * view.spread * (view.target - view.eye).norm();
    view.target += view.rotation() * Vec3(stray * tremor(0, time), 0.7 * stray * tremor(1, time), 0);
    view.eye += amount * greatest_sway * Vec3(tremor(2, time), tremor(3, time), tremor(4, time));
    view.roll += amount * greatest_lean * tremor(5, time);
}

}  // namespace cueline::director
