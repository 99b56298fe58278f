#include "motionlib/playback/clock.h"

#include <algorithm>
#include <cmath>

#include "scene/easing.h"

namespace cueline::motionlib {

Clock::Clock(const std::vector<Knot>& knots) {
    constexpr double instant = 1e-7;  // seconds
    for (const Knot& knot : knots) {
        const bool not_begun = knots_.size() == 1 && knot.natural <= knots_.back().natural;
        if (not_begun || (knots_.size() > 1 && knot.time < knots_.back().time + instant)) knots_.pop_back();
        knots_.push_back(knot);
        if (knot.natural >= knots.back().natural && knots_.size() > 1) break;
    }
    if (knots_.size() == 1) knots_.push_back(knots_.back());
    knots_[1].time = std::max(knots_[1].time, knots_[0].time + instant);

    const auto rate = [&](std::size_t i) {
        return (knots_[i + 1].natural - knots_[i].natural) / (knots_[i + 1].time - knots_[i].time);
    };
    for (std::size_t i = 0; i < knots_.size(); ++i) {
        const double in = rate(i > 0 ? i - 1 : 0);
        const double out = rate(std::min(i, knots_.size() - 2));
        const bool natural = std::abs(in - 1) < 1e-4 || std::abs(out - 1) < 1e-4;
        const double smooth = in + out > 0 ? 2 * in * out / (in + out) : 0;
        rates_.push_back(natural ? std::min(1.0, 3 * std::min(in, out)) : smooth);
    }
}

double Clock::operator()(double time) const {
    if (time <= start()) return knots_.front().natural;
    if (time >= end()) return knots_.back().natural;
    const auto next = std::size_t(std::ranges::upper_bound(knots_, time, {}, &Knot::time) - knots_.begin());
    const Knot& from = knots_[next - 1];
    const double span = knots_[next].time - from.time;
    return scene::hermite(from.natural, rates_[next - 1] * span, knots_[next].natural, rates_[next] * span,
                          (time - from.time) / span);
}

std::vector<Span> Clock::moves() const {
    std::vector<Span> spans{{start(), knots_[1].time}};
    for (std::size_t i = 2; i < knots_.size(); ++i) {
        if (knots_[i].natural == knots_[i - 1].natural) continue;
        if (spans.back().end < knots_[i - 1].time) spans.push_back({knots_[i - 1].time});
        spans.back().end = knots_[i].time;
    }
    return spans;
}

double Clock::time_of(double natural) const {
    if (knots_.size() == 2)
        return std::lerp(start(), end(), scene::ramp(natural, knots_[0].natural, knots_[1].natural));
    double early = start();
    double late = end();
    while (late - early > 1e-9 * (1 + late))
        ((*this)((early + late) / 2) < natural - 1e-9 ? early : late) = (early + late) / 2;
    return late;
}

}  // namespace cueline::motionlib
