#include "grammar/signs/contour.h"

#include <algorithm>
#include <numbers>

namespace cueline::grammar {
namespace {

using Samples = Contour::Samples;
constexpr std::size_t sample_count = Contour::size;

constexpr double greatest_tilt = 0.42;  // radians
constexpr double tilt_cost = 0.1;       // at that tilt
constexpr double widest_gap = 0.75;     // radii between ends that are meant to meet
constexpr double misclosure_cost = 0.12;
constexpr double heading_weight = 0.6;
constexpr std::size_t widest_warp = 5;  // samples
constexpr std::size_t poses_warped = 3;

/// Part of the way to being as wide as it is long, since hands differ most in their proportions.
Trace plumped(Trace trace) {
    Dot squares;  // its angle is twice that of the long axis, and its length says how long that is
    for (const Dot& point : trace) squares += point * point / double(trace.size());
    const double slimness = std::min(std::abs(squares), 0.85);
    const double stretch = std::pow((1 + slimness) / (1 - slimness), 0.3);
    const Dot axis = std::polar(1.0, std::arg(squares) / 2);
    for (Dot& point : trace) {
        const Dot along = point * std::conj(axis);
        point = Dot(along.real(), along.imag() * stretch) * axis;
    }
    return trace;
}

/// Each sample is the middle of one of equal stretches, so that a closed trace has no sample twice.
Samples samples_of(const Trace& trace) {
    const Trace fine = standardised(resampled(trace, 2 * sample_count + 1));
    const double stretch = length_of(fine) / sample_count + 1e-12;
    Samples samples;
    for (std::size_t i = 0; i < sample_count; ++i) {
        samples.places[i] = fine[2 * i + 1];
        samples.headings[i] = (fine[2 * i + 2] - fine[2 * i]) / stretch;
    }
    return samples;
}

/// A way to lay one shape on another.
struct Overlay {
    std::size_t start = 0;
    bool is_reversed = false;
    bool is_mirrored = false;
    double tilt = 0;
    double fit = -HUGE_VAL;  ///< the higher the better

    std::size_t source_of(std::size_t i) const {
        return (start + (is_reversed ? sample_count - 1 - i : i)) % sample_count;
    }

    Samples apply(const Samples& from) const {
        const auto moved = [&, turn = std::polar(1.0, tilt)](Dot it) {
            return turn * (is_mirrored ? -std::conj(it) : it);
        };
        Samples to;
        for (std::size_t i = 0; i < sample_count; ++i) {
            to.places[i] = moved(from.places[source_of(i)]);
            to.headings[i] = moved(from.headings[source_of(i)]) * (is_reversed ? -1.0 : 1.0);
        }
        return to;
    }
};

/// The best rigid ways to lay `moving` on `fixed`.
std::array<Overlay, poses_warped> best_overlays(const Samples& fixed, const Samples& moving,
                                                std::size_t starts) {
    std::array<Overlay, poses_warped> best;
    const auto offer = [&](Overlay overlay, Dot correlation) {
        Overlay& worst = *std::ranges::min_element(best, {}, &Overlay::fit);
        if (correlation.real() <= 0 || std::norm(correlation) < worst.fit * std::abs(worst.fit)) return;
        overlay.tilt = std::clamp(std::arg(correlation), -greatest_tilt, greatest_tilt);
        overlay.fit = (correlation * std::polar(1.0, -overlay.tilt)).real();
        if (overlay.fit > worst.fit) worst = overlay;
    };
    for (std::size_t start = 0; start < starts; ++start) {
        for (const bool is_reversed : {false, true}) {
            const Overlay plain{start, is_reversed};
            Dot by_x;
            Dot by_y;
            for (std::size_t i = 0; i < sample_count; ++i) {
                const Dot& place = moving.places[plain.source_of(i)];
                by_x += fixed.places[i] * place.real();
                by_y += fixed.places[i] * place.imag();
            }
            offer(plain, by_x - Dot(0, 1) * by_y);
            offer({start, is_reversed, true}, -by_x - Dot(0, 1) * by_y);
        }
    }
    return best;
}

/// The mean square of the differences, along the pairing that makes it least.
double warped_difference(const Samples& a, const Samples& b) {
    std::array<double, sample_count + 1> above;
    above.fill(HUGE_VAL);
    above[0] = 0;
    for (std::size_t i = 0; i < sample_count; ++i) {
        std::array<double, sample_count + 1> row;
        row.fill(HUGE_VAL);
        const std::size_t end = std::min(i + widest_warp + 1, sample_count);
        for (std::size_t j = i - std::min(i, widest_warp); j < end; ++j) {
            const double here = std::norm(a.places[i] - b.places[j]) +
                                heading_weight * std::norm(a.headings[i] - b.headings[j]);
            row[j + 1] = here + std::min({above[j], above[j + 1], row[j]});
        }
        above = row;
    }
    return above.back() / sample_count;
}

double elastic_distance(const Samples& fixed, const Samples& moving, std::size_t starts) {
    double least = HUGE_VAL;
    for (const Overlay& overlay : best_overlays(fixed, moving, starts)) {
        if (overlay.fit <= 0) continue;
        least = std::min(least, warped_difference(fixed, overlay.apply(moving)) +
                                    std::pow(tilt_cost * overlay.tilt / greatest_tilt, 2));
    }
    return std::sqrt(least);
}

}  // namespace

Contour::Contour(const Trace& trace) {
    const Trace ink = standardised(resampled(plumped(trace), 3 * sample_count));
    open_ = samples_of(ink);

    // The ends meet where they come nearest, unless that would cut off much ink for little gain.
    const double step = length_of(ink) / double(ink.size());
    const std::size_t longest_overshoot = ink.size() / 6;
    std::pair<std::size_t, std::size_t> cut;
    double least = HUGE_VAL;
    for (std::size_t head = 0; head <= longest_overshoot; ++head) {
        for (std::size_t tail = 0; head + tail <= longest_overshoot; ++tail) {
            const double gap = std::sqrt(std::norm(ink[head] - ink[ink.size() - 1 - tail]));
            const double overshoot = step * double(head + tail);
            if (gap + 0.15 * overshoot >= least) continue;
            least = gap + 0.15 * overshoot;
            misclosure_ = gap + 0.4 * overshoot;
            cut = {head, tail};
        }
    }
    if (misclosure_ > std::max(widest_gap, 0.08 * length_of(ink))) return;
    Trace ring(ink.begin() + std::ptrdiff_t(cut.first), ink.end() - std::ptrdiff_t(cut.second));
    ring.push_back(ring.front());
    closed_ = samples_of(ring);
}

double Contour::distance_to(const Contour& other) const {
    const double as_drawn = elastic_distance(open_, other.open_, 1);
    if (!closed_ || !other.closed_) return as_drawn;
    return std::min(as_drawn, std::hypot(elastic_distance(*closed_, *other.closed_, size),
                                         misclosure_cost * (misclosure_ - other.misclosure_)));
}

}  // namespace cueline::grammar
