#include "grammar/cuts.h"

#include <algorithm>
#include <numeric>

namespace cueline::grammar {
namespace {

using scene::Curve;
using scene::level;
using scene::Vec3;

// Metres.
constexpr double spacing = 0.015;
constexpr double lowest_arch = 0.08;
constexpr double on_the_floor = 0.012;
constexpr double shortest_walk = 0.25;
constexpr double least_weave = 0.02;
constexpr double longest_weave = 0.6;  // along the ink, from one side to the other
constexpr std::size_t fewest_weaves = 5;

/// The tops of the arches: peaks between which the curve comes most of the way down, still going forward.
std::vector<std::size_t> find_peaks(const std::vector<Vec3>& points, double floor) {
    std::vector<std::size_t> peaks;
    const auto height = [&](std::size_t i) { return points[i].y() - floor; };
    std::size_t valley = 0;
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        if (height(i) < height(valley)) valley = i;
        if (height(i) < height(i - 1) || height(i) < height(i + 1) || height(i) < lowest_arch) continue;
        if (!peaks.empty()) {
            const bool low = height(valley) < 0.35 * std::min(height(i), height(peaks.back()));
            const Vec3 through =
                points[std::min(valley + 2, i)] - points[std::max<std::size_t>(valley, 2) - 2];
            const bool under_a_loop =
                height(valley) > lowest_arch && level(through).dot(points[i] - points[0]) < 0;
            if (!low || under_a_loop) {
                if (height(i) > height(peaks.back())) peaks.back() = valley = i;
                if (under_a_loop) valley = i;
                continue;
            }
        }
        peaks.push_back(valley = i);
    }
    return peaks;
}

/// The standard deviation, over the mean.
double unevenness(const std::vector<double>& values) {
    const Eigen::Map<const Eigen::ArrayXd> all(values.data(), std::ssize(values));
    return std::sqrt((all - all.mean()).square().mean()) / all.mean();
}

/// A hand wobbles by a few pixels, however much floor those cover. Where the view is not known, a wobble is
/// told from a wiggle by being both shallow and uneven. `widths` are sorted, and `lengths` are along the ink.
bool is_a_wobble(const std::vector<double>& widths, const std::vector<double>& lengths,
                 std::optional<double> pixel) {
    constexpr double widest_wobble = 6;  // pixels
    const double width = widths[widths.size() / 2];
    if (pixel) return width < widest_wobble * *pixel;
    const double length = std::accumulate(lengths.begin(), lengths.end(), 0.0) / double(lengths.size());
    return width / length < std::min(0.4, 0.8 * (unevenness(widths) + unevenness(lengths)));
}

}  // namespace

double clearance(const scene::Set& set, const Vec3& point) {
    constexpr double tread = 0.3;
    double floor = set.floor_at(point);
    for (int i = 0; i < 4 && set.has_steps(); ++i)
        floor = std::max(floor, set.floor_at(point + tread * scene::ahead(i * scene::pi / 2)));
    return floor != 0 ? std::max(point.y() - floor, 0.0) : point.y();
}

std::vector<Span> find_arches(const Curve& curve, const scene::Set& set) {
    std::vector<Vec3> points = curve.samples(spacing);
    for (Vec3& point : points) point.y() = clearance(set, point);
    const std::size_t last = points.size() - 1;
    const double floor = points.front().y() > 0.35 ? points.front().y() : 0;
    const std::vector<std::size_t> peaks = find_peaks(points, floor);

    std::vector<Span> arches;
    const auto share = [&](std::size_t i) { return double(i) / double(last); };
    for (std::size_t gap = 0; !peaks.empty() && gap <= peaks.size(); ++gap) {
        // Between two peaks the floor runs from the first low point to the last.
        const std::size_t begin = gap == 0 ? 0 : peaks[gap - 1];
        const std::size_t end = gap == peaks.size() ? last : peaks[gap];
        double lowest = HUGE_VAL;
        for (std::size_t i = begin; i <= end; ++i) lowest = std::min(lowest, points[i].y());
        const double contact = std::max(lowest, floor) + on_the_floor;
        std::size_t lands = begin;
        std::size_t leaves = end;
        while (points[lands].y() > contact) ++lands;
        while (points[leaves].y() > contact) --leaves;

        double walked = 0;
        for (std::size_t i = lands; i < leaves; i += 4) {
            // An arch that overshoots through the floor has not turned into a path.
            if (points[i].y() > floor - lowest_arch)
                walked += level(points[std::min(i + 4, leaves)] - points[i]).norm();
        }
        if (walked < shortest_walk)
            lands = leaves = gap == 0 ? 0 : gap == peaks.size() ? last : (lands + leaves) / 2;
        if (gap > 0) arches.back().to = share(lands);
        if (gap < peaks.size()) arches.push_back({.from = share(leaves)});
    }
    return arches;
}

std::vector<Wiggle> find_wiggles(const Curve& curve, std::optional<double> pixel) {
    struct Weave {
        double along = 0;  ///< metres
        double aside = 0;
    };
    // How far each point is to the left of the mean of its neighbourhood.
    const std::vector<Vec3> points = curve.samples(spacing);
    const int last = int(points.size()) - 1;
    const int window = int(1.5 * wiggle_radius / spacing);
    std::vector<Vec3> sums{Vec3::Zero()};
    for (const Vec3& point : points) sums.emplace_back(sums.back() + (point - points.front()));
    const auto mean = [&](int from, int to) -> Vec3 { return (sums[to + 1] - sums[from]) / (to + 1 - from); };

    std::vector<Weave> weaves;
    for (int i = 0; i <= last; ++i) {
        const int from = std::max(i - window, 0);
        const int to = std::min(i + window, last);
        const Vec3 left = Vec3::UnitY().cross(mean(i, to) - mean(from, i)).normalized();
        const Weave here{curve.length() * i / last, left.dot(points[i] - points.front() - mean(from, to))};
        if (std::abs(here.aside) < least_weave) continue;
        if (weaves.empty() || weaves.back().aside * here.aside < 0) weaves.push_back(here);
        if (std::abs(here.aside) > std::abs(weaves.back().aside)) weaves.back() = here;
    }

    std::vector<Wiggle> wiggles;
    for (std::size_t first = 0, end = 1; first < weaves.size(); first = end++) {
        while (end < weaves.size() && weaves[end].along - weaves[end - 1].along < longest_weave) ++end;
        if (end - first < fewest_weaves) continue;
        // The width is how far each turn stands from the line through its neighbours.
        std::vector<double> widths;
        const auto turn = [&](std::size_t k) { return curve.at(weaves[k].along / curve.length()); };
        for (std::size_t k = first + 1; k + 1 < end; ++k) {
            widths.push_back(Curve({turn(k - 1), turn(k + 1)}).nearest(turn(k)).distance);
        }
        std::ranges::sort(widths);
        std::vector<double> lengths;
        for (std::size_t k = first + 1; k < end; ++k)
            lengths.push_back(weaves[k].along - weaves[k - 1].along);
        if (is_a_wobble(widths, lengths, pixel)) continue;
        const double half_weave = (weaves[end - 1].along - weaves[first].along) / double(end - first - 1) / 2;
        const double from = weaves[first].along - half_weave;
        const double to = weaves[end - 1].along + half_weave;
        wiggles.push_back({{from < longest_weave ? 0 : from / curve.length(),
                            curve.length() - to < longest_weave ? 1 : to / curve.length()},
                           widths[widths.size() / 2]});
    }
    return wiggles;
}

}  // namespace cueline::grammar
