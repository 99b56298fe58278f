#include "scene/curve.h"

#include <algorithm>

namespace cueline::scene {
namespace {

constexpr double same_point = 1e-9;         // metres
constexpr double most_samples = 2'000'000;  // bounds the memory that an absurd curve can ask for

}  // namespace

Curve::Curve(const std::vector<Vec3>& points)
    : points_{points.empty() ? Vec3(Vec3::Zero()) : points.front()}, distances_{0} {
    for (const Vec3& point : points) {
        const double step = (point - points_.back()).norm();
        if (step < same_point) continue;
        points_.push_back(point);
        distances_.push_back(distances_.back() + step);
    }
}

Vec3 Curve::at(double share) const {
    const double distance = share * length();
    if (!(distance > 0)) return front();
    if (distance >= length()) return back();
    const auto next = std::size_t(std::ranges::upper_bound(distances_, distance) - distances_.begin());
    const double along = (distance - distances_[next - 1]) / (distances_[next] - distances_[next - 1]);
    return points_[next - 1] + along * (points_[next] - points_[next - 1]);
}

Vec3 Curve::direction(double share, double reach) const {
    if (length() == 0) return Vec3::Zero();
    const Vec3 chord = at(share + reach / length()) - at(share - reach / length());
    return chord.norm() < same_point ? Vec3(Vec3::Zero()) : chord.normalized();
}

Curve::Nearest Curve::nearest(const Vec3& point) const {
    Nearest best{0, (point - front()).norm()};
    for (std::size_t i = 1; i < points_.size(); ++i) {
        const Vec3 segment = points_[i] - points_[i - 1];
        const double along =
            std::clamp((point - points_[i - 1]).dot(segment) / segment.squaredNorm(), 0.0, 1.0);
        const double distance = (points_[i - 1] + along * segment - point).norm();
        // The margin lets the earlier of two equally near places win however the scene is turned.
        if (distance < best.distance - same_point) {
            best = {std::lerp(distances_[i - 1], distances_[i], along) / length(), distance};
        }
    }
    return best;
}

Curve Curve::slice(double from_share, double to_share) const {
    std::vector<Vec3> points{at(from_share)};
    const auto first = std::ranges::upper_bound(distances_, from_share * length()) - distances_.begin();
    for (auto i = std::size_t(first); i < points_.size() && distances_[i] < to_share * length(); ++i) {
        points.push_back(points_[i]);
    }
    points.push_back(at(std::max(from_share, to_share)));
    return Curve(points);
}

std::vector<Vec3> Curve::samples(double spacing) const {
    // Without the allowance, a length that is a whole number of spacings would round either way.
    const double gaps = std::clamp(std::ceil(length() / spacing - 1e-6), 1.0, most_samples);
    std::vector<Vec3> points(std::size_t(gaps) + 1);
    for (std::size_t i = 0; i < points.size(); ++i) points[i] = at(double(i) / gaps);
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
    std::vector<Vec3> points(even.size(), Vec3::Zero());
    double total = 0;
    for (int offset = -window; offset <= window; ++offset) {
        const double weight = std::exp(-0.5 * (offset / spread) * (offset / spread));
        total += weight;
        for (int i = 0; i <= last; ++i) points[i] += weight * extended(i + offset);
    }
    for (Vec3& point : points) point /= total;
    return Curve(points);
}

}  // namespace cueline::scene
