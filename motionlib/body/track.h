#pragma once

#include <algorithm>
#include <vector>

#include "motionlib/body/controls.h"
#include "scene/easing.h"

namespace cueline::motionlib {

/// Keys joined by cubics. It starts and ends at rest and, channel by channel, never overshoots a key, so a
/// foot keyed on the floor stays out of it. Before the first key and after the last, it holds.
template <class T>
class Track {
public:
    /// Keys are added in order of time.
    void add(double time, const T& value) {
        Key& added = keys_.emplace_back(Key{time, value, value});
        each_channel([](double& slope) { slope = 0; }, added.slope);
        if (keys_.size() < 3) return;
        Key& key = keys_[keys_.size() - 2];
        const Key& before = keys_[keys_.size() - 3];
        each_channel(
            [&](double& slope, double a, double b, double c) {
                const double in = (b - a) / (key.time - before.time);
                const double out = (c - b) / (time - key.time);
                slope = in * out > 0 && std::isfinite(in * out) ? 2 * in * out / (in + out) : 0;
            },
            key.slope, before.value, key.value, added.value);
    }

    T at(double time) const {
        const auto next = std::ranges::upper_bound(keys_, time, {}, &Key::time);
        if (next == keys_.begin()) return next->value;
        const Key& from = *std::prev(next);
        T value = from.value;
        if (next == keys_.end()) return value;
        const double span = next->time - from.time;
        const double u = (time - from.time) / span;
        each_channel([&](double& a, double slope_a, double b,
                         double slope_b) { a = scene::hermite(a, slope_a * span, b, slope_b * span, u); },
                     value, from.slope, next->value, next->slope);
        return value;
    }

private:
    struct Key {
        double time;
        T value;
        T slope;
    };
    std::vector<Key> keys_;
};

}  // namespace cueline::motionlib
