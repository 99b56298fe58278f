#include "scene/curve.h"

#include <algorithm>

namespace cueline::scene {
namespace {

constexpr double same_point = 1e-9;         // metres
constexpr double most_samples = 2'000'000;  // bounds the memory that an absurd curve can ask for

}  // namespace

Curve::Curve() {
    static const Curve origin({Vec3::Zero()});
    data_ = origin.data_;
}

Curve::Curve(std::vector<Vec3> points) {
    if (points.empty()) points.emplace_back(Vec3::Zero());
    std::vector<double> distances;
    distances.reserve(points.size());
    distances.push_back(0);
    for (std::size_t i = 1; i < points.size(); ++i) {
        const double step = (points[i] - points[distances.size() - 1]).norm();
        if (step < same_point) continue;
        points[distances.size()] = points[i];
        distances.push_back(distances.back() + step);
    }
    points.resize(distances.size());
    const Fingerprint fingerprint = fingerprint_of(std::as_bytes(std::span(points)));
    data_ = std::make_shared<const Data>(Data{std::move(points), std::move(distances), fingerprint});
}

Vec3 Curve::at(double share) const {
    const auto& [points, distances, fingerprint] = *data_;
    const double distance = share * length();
    if (!(distance > 0)) return front();
    if (distance >= length()) return back();
    const auto next = std::size_t(std::ranges::upper_bound(distances, distance) - distances.begin());
    const double along = (distance - distances[next - 1]) / (distances[next] - distances[next - 1]);
    return points[next - 1] + along * (points[next] - points[next - 1]);
}

Vec3 Curve::direction(double share, double reach) const {
    if (length() == 0) return Vec3::Zero();
    const Vec3 chord = at(share + reach / length()) - at(share - reach / length());
    return chord.norm() < same_point ? Vec3(Vec3::Zero()) : chord.normalized();
}

Curve::Nearest Curve::nearest(const Vec3& point, double within) const {
    const auto& [points, distances, fingerprint] = *data_;
    Nearest best{0, (point - front()).norm()};
    // A first look at a few points says how near is worth looking closely at.
    constexpr std::size_t stride = 12;
    double bound = best.distance * best.distance;
    double widest_gap = 0;
    for (std::size_t i = 0; i < points.size(); i += stride) {
        bound = std::min(bound, (points[i] - point).squaredNorm());
        widest_gap = std::max(widest_gap, distances[std::min(i + stride, points.size() - 1)] - distances[i]);
    }
    if (std::sqrt(bound) - widest_gap > within) return best;
    bound = std::min(std::sqrt(bound), within) + 100 * same_point;
    for (std::size_t i = 1; i < points.size();) {
        const Vec3 segment = points[i] - points[i - 1];
        const double along =
            std::clamp((point - points[i - 1]).dot(segment) / segment.squaredNorm(), 0.0, 1.0);
        const double distance = (points[i - 1] + along * segment - point).norm();
        // The margin lets the earlier of two equally near places win however the scene is turned.
        if (distance < best.distance - same_point)
            best = {std::lerp(distances[i - 1], distances[i], along) / length(), distance};
        // The curve cannot come nearer faster than it runs.
        const double clear_until = distances[i] + distance - std::min(bound, best.distance);
        while (++i < points.size() && distances[i] < clear_until) continue;
    }
    return best;
}

Curve Curve::slice(double from_share, double to_share) const {
    if (from_share <= 0 && to_share >= 1) return *this;
    const auto& [points, distances, fingerprint] = *data_;
    const auto first = std::ranges::upper_bound(distances, from_share * length());
    const auto last = std::lower_bound(first, distances.end(), to_share * length());
    std::vector<Vec3> kept;
    kept.reserve(std::size_t(last - first) + 2);
    kept.push_back(at(from_share));
    kept.insert(kept.end(), points.begin() + (first - distances.begin()),
                points.begin() + (last - distances.begin()));
    kept.push_back(at(std::max(from_share, to_share)));
    return Curve(std::move(kept));
}

Curve Curve::transformed(const Eigen::Affine3d& transform) const {
    return mapped([&](const Vec3& point, double) -> Vec3 { return transform * point; });
}

std::vector<Vec3> Curve::samples(double spacing) const {
    // Without the allowance, a length that is a whole number of spacings would round either way.
    const double gaps = std::clamp(std::ceil(length() / spacing - 1e-6), 1.0, most_samples);
    std::vector<Vec3> points(std::size_t(gaps) + 1);
    const std::vector<Vec3>& corners = data_->points;
    const std::vector<double>& distances = data_->distances;
    std::size_t next = 1;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double distance = double(i) / gaps * length();
        while (next < distances.size() && distances[next] <= distance) ++next;
        if (next == distances.size()) {
            points[i] = back();
            continue;
        }
        const double along = (distance - distances[next - 1]) / (distances[next] - distances[next - 1]);
        points[i] = corners[next - 1] + along * (corners[next] - corners[next - 1]);
    }
    return points;
}

Curve Curve::smoothed(double radius) const {
    if (length() == 0 || radius <= 0) return *this;
    constexpr int samples_per_radius = 4;
    const std::vector<Vec3> even = samples(std::min(radius / samples_per_radius, length() / 8));
    const int last = int(even.size()) - 1;
    const double spread = radius * last / length();
    const int window = std::min(int(std::ceil(3 * spread - 1e-6)), last);

    // Mirroring the curve through each end holds that end still and keeps its direction.
    const auto extended = [&](int i) -> Vec3 {
        if (i < 0) return 2 * even.front() - even[-i];
        if (i > last) return 2 * even.back() - even[2 * last - i];
        return even[i];
    };
    std::vector<Vec3> padded;
    padded.reserve(even.size() + 2 * std::size_t(window));
    for (int i = -window; i <= last + window; ++i) padded.push_back(extended(i));

    std::vector<double> weights;
    double total = -1;
    for (int offset = 0; offset <= window; ++offset)
        total += 2 * weights.emplace_back(std::exp(-0.5 * (offset / spread) * (offset / spread)));

    // As rows of numbers that are short enough to stay in the cache, the sum runs on vector instructions.
    constexpr int row = 128;
    std::vector<Vec3> points(even.size());
    for (int first = 0; first <= last; first += row) {
        Eigen::Map<Eigen::VectorXd> sum(points[first].data(),
                                        std::ptrdiff_t(3) * std::min(row, last + 1 - first));
        const auto shifted = [&](int offset) {
            return Eigen::Map<const Eigen::VectorXd>(padded[first + window + offset].data(), sum.size());
        };
        sum = shifted(0) / total;
        for (int offset = 1; offset <= window; ++offset)
            sum += weights[offset] / total * (shifted(-offset) + shifted(offset));
    }
    return Curve(std::move(points));
}

}  // namespace cueline::scene
