#pragma once

#include "motionlib/body/rig.h"
#include "scene/easing.h"

namespace cueline::motionlib {

/// From one pose to another, with the feet stepping there in turn.
class Passage {
public:
    /// Each velocity is the pelvis's, along the floor.
    Passage(const Body& body, const Controls& from, const Vec3& leaving, const Controls& to,
            const Vec3& arriving, double seconds)
        : body_(&body),
          from_(from),
          change_(difference(to, from)),
          leaving_(leaving * seconds),
          arriving_(arriving * seconds) {
        for (const Side side : both_sides) {
            if (to.arms[side].shoulder.dot(from.arms[side].shoulder) < 0)
                change_.arms[side].shoulder = -to.arms[side].shoulder - from.arms[side].shoulder;
        }
        // The foot that is off the floor already goes first, and the one that ends off it goes last.
        const auto eagerness = [&](Side side) {
            return from.legs[side].sole.y() - to.legs[side].sole.y() + 0.05 * change_.legs[side].sole.norm();
        };
        first_ = eagerness(left) >= eagerness(right) ? left : right;
        const Controls midway = at(0.5);
        dip_ = std::min(std::max(sink_to_reach(body, midway, left), sink_to_reach(body, midway, right)),
                        0.08 * body.scale);
    }

    Controls at(double share) const {
        Controls pose = from_;
        each_channel([&](double& x, double by) { x += scene::ease(share) * by; }, pose, change_);
        pose.pelvis += scene::hermite<Vec3>(Vec3::Zero(), leaving_, Vec3::Zero(), arriving_, share);
        for (const Side side : both_sides) {
            const double u = side == first_ ? scene::ramp(share, 0, 0.55) : scene::ramp(share, 0.45, 1);
            LegControls& leg = pose.legs[side] = from_.legs[side];
            each_channel([&](double& x, double by) { x += scene::ease(u, 0.08, 0.92) * by; }, leg,
                         change_.legs[side]);
            leg.sole.y() += std::min(scene::level(change_.legs[side].sole).norm(), 0.06 * body_->scale) *
                            std::sin(scene::pi * u);
        }
        pose.pelvis.y() -= dip_ * std::pow(std::sin(scene::pi * share), 2);
        return pose;
    }

private:
    const Body* body_;
    Controls from_;
    Controls change_;
    Vec3 leaving_;
    Vec3 arriving_;
    Side first_;
    double dip_ = 0;  ///< of the hips, for both legs to reach
};

}  // namespace cueline::motionlib
