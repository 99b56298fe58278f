#pragma once

#include <memory>
#include <span>
#include <vector>

#include "scene/fingerprint.h"
#include "scene/geometry.h"

namespace cueline::scene {

/// A curve in space, addressed by the share of its length that lies behind a point (0 to 1).
/// A curve of one point has no length, and every query on it is still defined. It never changes, so copies
/// share their points.
class Curve {
public:
    /// The origin.
    Curve();

    /// The straight segments between `points`. Repeated points are dropped.
    explicit Curve(std::vector<Vec3> points);

    // It has no moves, which would leave a curve with no points.
    Curve(const Curve&) = default;
    Curve& operator=(const Curve&) = default;

    /// A cubic spline through as few of `points` as keep it within `tolerance` metres of them all.
    /// It rounds the gaps of a sparse stroke, keeps sharp corners, and keeps level stretches level.
    static Curve fit(std::span<const Vec3> points, double tolerance = 0.003);

    double length() const { return data_->distances.back(); }
    const Vec3& front() const { return points().front(); }
    const Vec3& back() const { return points().back(); }

    /// The vertices of the polyline that stands for the curve.
    const std::vector<Vec3>& points() const { return data_->points; }

    const Fingerprint& fingerprint() const { return data_->fingerprint; }

    Vec3 at(double share) const;

    /// The unit direction of the chord from `reach` metres before `share` to `reach` after it,
    /// or zero where that chord has no length.
    Vec3 direction(double share, double reach = 0.05) const;

    struct Nearest {
        double share = 0;
        double distance = 0;  ///< metres
    };
    /// If it is all further off than `within`, this only finds some place that is, and does so sooner.
    Nearest nearest(const Vec3& point, double within = HUGE_VAL) const;

    Curve slice(double from_share, double to_share) const;

    /// Evenly spaced points, both ends included, at most `spacing` metres apart.
    std::vector<Vec3> samples(double spacing) const;

    /// The curve without detail finer than about `radius` metres. Its ends stay where they are.
    Curve smoothed(double radius) const;

    /// The curve through `move(point, share)` for each of this one's points.
    template <class Move>
    Curve mapped(Move move) const {
        std::vector<Vec3> moved(points().size());
        for (std::size_t i = 0; i < moved.size(); ++i)
            moved[i] = move(points()[i], i == 0 ? 0 : data_->distances[i] / length());
        return Curve(std::move(moved));
    }

    Curve transformed(const Eigen::Affine3d& transform) const;

private:
    struct Data {
        std::vector<Vec3> points;
        std::vector<double> distances;  ///< metres along the curve to each point
        Fingerprint fingerprint;
    };
    std::shared_ptr<const Data> data_;
};

}  // namespace cueline::scene
