#include "grammar/signs/pattern.h"

#include <algorithm>
#include <array>
#include <numbers>

#include <Eigen/Cholesky>

namespace cueline::grammar {
namespace {

constexpr double half_turn = std::numbers::pi;

// Radii.
constexpr double finest_detail = 0.05;
constexpr double widest_bow = 0.4;  // of a line
constexpr double least_advance = 0.6;

// Radians.
constexpr double least_bend = 0.7;
constexpr double least_loop = 1.4 * half_turn;

/// The point between two others that is farthest from the segment that joins them, and how far that is.
std::pair<std::size_t, double> farthest_between(const Trace& trace, std::size_t first, std::size_t last) {
    const Dot chord = trace[last] - trace[first];
    std::pair<std::size_t, double> farthest{first, 0};
    for (std::size_t i = first + 1; i < last; ++i) {
        const Dot offset = trace[i] - trace[first];
        const double along = (offset * std::conj(chord)).real() / (std::norm(chord) + 1e-12);
        const double square = std::norm(offset - std::clamp(along, 0.0, 1.0) * chord);
        if (square > farthest.second) farthest = {i, square};
    }
    return {farthest.first, std::sqrt(farthest.second)};
}

/// Douglas and Peucker's simplification. Appends the corners after `first`, up to `last`.
void add_corners(const Trace& trace, std::size_t first, std::size_t last, std::vector<std::size_t>& corners) {
    const auto [middle, distance] = farthest_between(trace, first, last);
    if (distance < finest_detail) return corners.push_back(last);
    add_corners(trace, first, middle, corners);
    add_corners(trace, middle, last, corners);
}

/// A stretch that turns one way.
struct Bend {
    double angle = 0;
    double sharpest = 0;  ///< of its corners
};

std::vector<Bend> bends_of(const Trace& trace) {
    std::vector<std::size_t> corners{0};
    add_corners(trace, 0, trace.size() - 1, corners);
    std::vector<Bend> bends;
    const auto add = [](std::vector<Bend>& to, const Bend& next) {
        if (to.empty() || to.back().angle * next.angle < 0) return to.push_back(next);
        to.back() = {to.back().angle + next.angle, std::max(to.back().sharpest, next.sharpest)};
    };
    for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
        const Dot& at = trace[corners[i]];
        const double angle = std::arg((trace[corners[i + 1]] - at) * std::conj(at - trace[corners[i - 1]]));
        add(bends, {angle, std::abs(angle)});
    }
    std::vector<Bend> telling;
    for (const Bend& bend : bends) {
        if (std::abs(bend.angle) >= least_bend) add(telling, bend);
    }
    return telling;
}

/// How well a point's place tells when it was drawn, from 0 to 1: by least squares over the first `terms` of
/// a quadratic in x and y. Three see an advance along a line, and six one from a centre too.
template <int terms>
double steadiness_of(const Trace& trace) {
    using Vector = Eigen::Matrix<double, terms, 1>;
    Eigen::Matrix<double, terms, terms> products = 1e-9 * decltype(products)::Identity();
    Vector moments = Vector::Zero();
    double variance = 0;
    for (std::size_t i = 0; i < trace.size(); ++i) {
        const double x = trace[i].real();
        const double y = trace[i].imag();
        const Vector place = Eigen::Matrix<double, 6, 1>(1, x, y, x * x, x * y, y * y).head<terms>();
        const double time = double(i) - double(trace.size() - 1) / 2;
        products += place * place.transpose();
        moments += time * place;
        variance += time * time;
    }
    return moments.dot(products.ldlt().solve(moments)) / variance;
}

}  // namespace

std::optional<Pattern> pattern_of(const Trace& trace) {
    const std::vector<Bend> bends = bends_of(trace);
    if (bends.size() < 2 && farthest_between(trace, 0, trace.size() - 1).second < widest_bow)
        return Pattern();
    if (bends.empty() || std::abs(trace.back() - trace.front()) < least_advance) return std::nullopt;

    Pattern pattern;
    std::array<double, 2> looped{};  // to the left and to the right
    double total = 0;
    for (const Bend& bend : bends) {
        const double angle = std::abs(bend.angle);
        pattern.bends += std::max(1.0, angle / half_turn);
        pattern.sharpness += bend.sharpest;
        if (angle > least_loop) looped[bend.angle < 0 ? 1 : 0] += angle;
        total += angle;
    }
    pattern.curl = std::ranges::max(looped) / total;
    pattern.sharpness /= total;
    const double onward = steadiness_of<3>(trace);
    const double any_way = steadiness_of<6>(trace);
    pattern.outward = 1 - onward / any_way;

    // Two corners are a zigzag, but two curves are only a letter. Loops go back over their own ground.
    const bool repeats = pattern.bends >= (pattern.sharpness > 0.85 ? 2 : 3);
    const bool is_steady = (bends.size() == 1 ? any_way : onward) > std::lerp(0.96, 0.65, pattern.curl);
    return repeats && is_steady ? std::optional(pattern) : std::nullopt;
}

double Pattern::distance_to(const Pattern& other) const {
    if (bends == 0 || other.bends == 0) return bends == other.bends ? 0 : HUGE_VAL;
    return std::hypot(0.45 * (curl - other.curl), 0.7 * (outward - other.outward),
                      0.4 * (sharpness - other.sharpness));
}

}  // namespace cueline::grammar
