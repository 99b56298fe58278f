#pragma once

#include <algorithm>

namespace cueline::scene {

/// Where `x` lies between `from` and `to`, clamped to 0..1. Equal ends make a step.
constexpr double ramp(double x, double from, double to) {
    if (from == to) return x < from ? 0 : 1;
    return std::clamp((x - from) / (to - from), 0.0, 1.0);
}

/// A ramp that starts and ends at rest.
constexpr double ease(double x, double from = 0, double to = 1) {
    const double u = ramp(x, from, to);
    return u * u * (3 - 2 * u);
}

/// The minimum-jerk ramp, which is how a hand goes from one place to another.
constexpr double glide(double x, double from = 0, double to = 1) {
    const double u = ramp(x, from, to);
    return u * u * u * (10 + u * (6 * u - 15));
}

/// The cubic from `a` to `b` at `u` in 0..1, with slopes per unit of `u`.
template <class T>
T hermite(const T& a, const T& slope_a, const T& b, const T& slope_b, double u) {
    const double v = 1 - u;
    return a + (b - a) * (u * u * (3 - 2 * u)) + slope_a * (u * v * v) - slope_b * (u * u * v);
}

}  // namespace cueline::scene
