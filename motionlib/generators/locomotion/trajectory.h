// A route at the pace that the cues have given it, smoothed as a body's weight smooths it.
#pragma once

#include "motionlib/generators/locomotion/route.h"
#include "motionlib/playback/skill.h"
#include "motionlib/pose/signal.h"

namespace cueline::motionlib {

class Trajectory {
public:
    /// For one of the clock's moves.
    Trajectory(const Body& body, const Journey& journey, const Route& route, const Timing& timing, Span span);

    double start() const { return start_; }
    double end() const { return end_; }

    Mark mark(double time) const { return {places_(time), facings_(time)}; }
    double facing(double time) const { return facings_(time); }
    Vec3 velocity(double time) const;
    Vec3 acceleration(double time) const;
    double turn_rate(double time) const;

    /// The stride that suits the gait and speed at this time. It is at the standard height.
    Stride stride(double time) const;

private:
    struct Manner {
        double end = 0;  ///< seconds
        Gait gait = Gait::walk;
        double energy = 0;
        std::shared_ptr<const Cycle> cycle;
        scene::GaitStyle style;
        double top_speed = 0;
    };

    double start_;
    double end_;
    double tempo_;
    double speed_unit_;  ///< what 1 m/s at the standard height is for this body
    Signal<Vec3> places_;
    Signal<double> facings_;
    std::vector<Manner> manners_;
};

}  // namespace cueline::motionlib
