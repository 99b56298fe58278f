#include "grammar/signs/sign_shape.h"

#include <algorithm>
#include <utility>

namespace cueline::grammar {
namespace {

constexpr std::size_t points_in_a_trace = 320;
constexpr double greatest_leeway = 1.3;
constexpr double too_many_to_count = 3.9;  // bends
/// So that a sign which is drawn just so wins over one that only repeats the same thing.
constexpr double cost_of_a_pattern = 0.2;

/// Without the tremor of the hand and the steps of the pixels, which would count as length.
Trace steadied(Trace trace) {
    for (int pass = 0; pass < 2; ++pass) {
        Dot before = trace.front();
        for (std::size_t i = 1; i + 1 < trace.size(); ++i)
            trace[i] = (std::exchange(before, trace[i]) + 2.0 * trace[i] + trace[i + 1]) / 4.0;
    }
    return trace;
}

}  // namespace

std::optional<Glyph> glyph_of(std::span<const scene::Vec2> points) {
    Trace trace;
    for (const scene::Vec2& point : points) trace.emplace_back(point.x(), point.y());
    if (length_of(trace) < 1e-12) return std::nullopt;
    trace = standardised(steadied(resampled(trace, points_in_a_trace)));
    if (length_of(trace) < 1) return std::nullopt;
    trace = resampled(trace, points_in_a_trace);
    return Glyph{Contour(trace), pattern_of(trace)};
}

SignShape::SignShape(std::span<const std::vector<scene::Vec2>> examples) {
    std::vector<double> counts;
    for (const std::vector<scene::Vec2>& points : examples) {
        const std::optional<Glyph> glyph = glyph_of(points);
        if (glyph) examples_.push_back(*glyph);
        if (glyph && glyph->pattern) counts.push_back(glyph->pattern->bends);
    }
    if (counts.empty()) return;
    // An M always has three bends, and is no pattern. A zigzag has many, or now more and now fewer.
    const auto [fewest, most] = std::ranges::minmax(counts);
    is_a_pattern_ = most == 0 || most > too_many_to_count || most - fewest > 0.9;
}

SignShape SignShape::with_the_leeway_of_its_examples() && {
    if (is_a_pattern_ || examples_.size() < 2) return std::move(*this);
    double spread = 0;  // the mean distance from one to the next
    for (std::size_t i = 0; i < examples_.size(); ++i)
        spread += examples_[i].contour.distance_to(examples_[(i + 1) % examples_.size()].contour) /
                  double(examples_.size());
    leeway_ = std::clamp(1.4 * spread / tolerance, 1.0, greatest_leeway);
    return std::move(*this);
}

double SignShape::distance_to(const Glyph& drawn) const {
    double least = HUGE_VAL;
    for (const Glyph& example : examples_) {
        least = std::min(least, example.contour.distance_to(drawn.contour));
        if (is_a_pattern_ && example.pattern && drawn.pattern)
            least =
                std::min(least, std::hypot(cost_of_a_pattern, example.pattern->distance_to(*drawn.pattern)));
    }
    return least / leeway_;
}

}  // namespace cueline::grammar
