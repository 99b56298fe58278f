// Shapes as distances: tapered capsules that melt into each other.
#pragma once

#include <vector>

#include "motionlib/body/body.h"

namespace cueline::motionlib {

/// The least of the two, rounded off where they are within `blend` of each other.
inline double melted(double a, double b, double blend) {
    const double overlap = std::max(blend - std::abs(a - b), 0.0);
    return std::min(a, b) - (overlap > 0 ? overlap * overlap / (4 * blend) : 0);
}

/// The hull of two balls.
struct Blob {
    std::array<Vec3, 2> centres;
    std::array<double, 2> radii{};
    Quat axes = Quat::Identity();
    Vec3 squash = Vec3::Ones();  ///< of both balls, along those axes
    double blend = 0;            ///< metres over which it melts into those before it
    bool cuts = false;           ///< it is taken away from them
    bool is_single = false;      ///< or else it has a mirror image on the body's right
};

class Field {
public:
    void add(const Blob& blob);

    /// About the metres to the surface; negative inside.
    double operator()(const Vec3& place) const;

    bool empty() const { return terms_.empty(); }

    /// Of the left side alone, unless `whole`.
    Eigen::AlignedBox3d bounds(bool whole) const;

private:
    /// A blob, in the space in which its balls are round.
    struct Term {
        Blob blob;
        Eigen::Matrix3d rounding;
        Vec3 along;  ///< unit
        double length = 0;
        double taper = 0;  ///< the tangent of half the cone's angle
    };
    std::vector<Term> terms_;
};

}  // namespace cueline::motionlib
