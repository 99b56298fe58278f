#pragma once

#include <array>
#include <mutex>
#include <utility>

#include "motionlib/playback/clock.h"
#include "scene/easing.h"

namespace cueline::motionlib {

/// How far the hips come down over a journey: a smooth curve that is nowhere below what the legs need. It
/// takes most of the work of a walk, so each part is made when it is first looked at, by whichever thread
/// that is.
class Sink {
public:
    Sink() = default;
    Sink(Span span, double most_interval)
        : start_(span.start),
          last_(int(std::clamp(std::ceil((span.end - span.start) / most_interval - 1e-6), 2.0, 1e6))),
          interval_((span.end - span.start) / last_),
          values_(last_ + 1),
          is_made_(last_ / part + 1) {}

    /// `need_at` has to be the same function of time each time. It allocates nothing.
    template <class Need>
    double operator()(double time, Need need_at) const {
        const double place = std::clamp((time - start_) / interval_, 0.0, double(last_));
        const int i = int(place);
        std::array<double, 4> near{};
        for (int k = 0, known = -1; k < 4; ++k) {
            const int number = std::clamp(i + k - 1, 0, last_);
            if (std::exchange(known, number / part) != number / part)
                std::call_once(is_made_[known], [&] { make(known * part, need_at); });
            near[k] = values_[number];
        }
        return scene::hermite(near[1], (near[2] - near[0]) / 2, near[2], (near[3] - near[1]) / 2, place - i);
    }

private:
    static constexpr int part = 64;  // samples
    static constexpr int reach = 4;  // by which a peak widens, and is then blurred

    template <class Need>
    void make(int first, Need need_at) const {
        const int count = std::min(part, last_ + 1 - first);
        std::array<double, part + 4 * reach> needs{};
        for (int i = 0; i < count + 4 * reach; ++i)
            needs[i] = need_at(start_ + std::clamp(first + i - 2 * reach, 0, last_) * interval_);
        for (int i = 0; i < count + 2 * reach; ++i)
            needs[i] = std::ranges::max(std::span(needs).subspan(i, 2 * reach + 1));
        for (int i = 0; i < count; ++i) {
            for (int k = -reach; k <= reach; ++k)
                values_[first + i] +=
                    float(needs[i + reach + k] * (reach + 1 - std::abs(k)) / ((reach + 1) * (reach + 1)));
        }
    }

    double start_ = 0;
    int last_ = 0;
    double interval_ = 1;
    mutable std::vector<float> values_;
    mutable std::vector<std::once_flag> is_made_;
};

}  // namespace cueline::motionlib
