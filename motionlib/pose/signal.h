#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "scene/easing.h"

namespace cueline::motionlib {

/// Values at even times, joined by a Catmull-Rom spline. Beyond its ends it is mirrored through them, so it
/// keeps the value and the rate that it has there.
template <class T>
class Signal {
public:
    Signal() = default;

    template <class Function>
    Signal(double start, double end, double most_interval, Function value_at) : start_(start) {
        const int gaps = int(std::clamp(std::ceil((end - start) / most_interval - 1e-6), 2.0, 1e6));
        interval_ = (end - start) / gaps;
        for (int i = 0; i <= gaps; ++i) values_.push_back(value_at(start + i * interval_));
    }

    T operator()(double time) const {
        const double place = (time - start_) / interval_;
        const int i = int(std::clamp(std::floor(place), -2e6, 2e6));
        const T a = sample(i);
        const T b = sample(i + 1);
        return scene::hermite<T>(a, (b - sample(i - 1)) / 2, b, (sample(i + 2) - a) / 2,
                                 std::clamp(place - i, 0.0, 1.0));
    }

    /// Blurs by a Gaussian of this many seconds.
    void smooth(double spread) {
        const int window = std::min(int(std::ceil(3 * spread / interval_)), last());
        std::vector<double> weights;
        double total = -1;
        for (int k = 0; k <= window; ++k)
            total += 2 * weights.emplace_back(std::exp(-0.5 * std::pow(k * interval_ / spread, 2)));
        std::vector<T> blurred = values_;
        for (int i = 0; i <= last(); ++i) {
            for (int k = 1; k <= window; ++k) blurred[i] += weights[k] * (sample(i - k) + sample(i + k));
            blurred[i] /= total;
        }
        values_ = std::move(blurred);
    }

    /// Becomes a smooth signal that is nowhere below the old one. Peaks widen by about `reach` seconds.
    void cover(double reach) {
        const int window = std::max(1, int(std::lround(std::min(reach / interval_, 100.0))));
        const auto filter = [&](auto combine) {
            std::vector<T> result(values_.size(), 0);
            for (int i = 0; i <= last(); ++i) {
                for (int k = -window; k <= window; ++k)
                    combine(result[i], values_[std::clamp(i + k, 0, last())], k);
            }
            values_ = std::move(result);
        };
        filter([](T& peak, T value, int) { peak = std::max(peak, value); });
        filter([&](T& sum, T value, int k) {
            sum += value * (window + 1 - std::abs(k)) / std::pow(window + 1, 2);
        });
    }

private:
    int last() const { return int(values_.size()) - 1; }

    T sample(int i) const {
        if (i < 0) return 2 * values_.front() - values_[std::min(-i, last())];
        if (i > last()) return 2 * values_.back() - values_[std::max(2 * last() - i, 0)];
        return values_[i];
    }

    double start_ = 0;
    double interval_ = 1;
    std::vector<T> values_;
};

}  // namespace cueline::motionlib
