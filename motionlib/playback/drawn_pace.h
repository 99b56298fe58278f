// The pace of the pen along one motion's curve, and how a body keeps up with it.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "scene/curve.h"
#include "scene/scene.h"

namespace cueline::motionlib {

/// What a thing that follows the pen takes no notice of.
struct Steadiness {
    double tremor = 0;         ///< metres within which the pen is at rest
    double shortest_move = 0;  ///< metres; pauses that are nearer to each other are one
    double blur = 0;           ///< seconds over which changes of pace are spread
};

class DrawnPace {
public:
    /// `curve` was made of the stroke between those two shares. The stroke's times have to ascend.
    DrawnPace(const scene::Stroke& stroke, const scene::Curve& curve, std::array<double, 2> shares,
              const Steadiness& steadiness);

    struct Pause {
        double share = 0;  ///< of the curve
        double seconds = 0;

        /// One who comes late makes up for it, but still pauses.
        double after_lateness(double late) const { return std::max(seconds - late, seconds / 2); }
    };

    /// In order. One where two motions of a stroke meet is the second's.
    const std::vector<Pause>& pauses() const { return pauses_; }

    /// Seconds until a share of the curve is passed, without the pauses.
    double moving_time(double share) const;

private:
    std::vector<Pause> pauses_;
    std::vector<double> shares_;  ///< at each of `times_`
    std::vector<double> times_;
};

/// A place on the way of something that follows the pen.
struct PacePoint {
    double gone = 0;      ///< metres
    double due = 0;       ///< when the pen was there
    double limit = 0;     ///< metres a second, with room to speed up and slow down
    double quickest = 0;  ///< seconds from the point before, at those limits

    double time = 0;  ///< when it gets there
    double speed = 0;
};

/// Gives a time and a speed to each point after the first. It aims to be where the pen is `foresight` seconds
/// on, so what it loses at a limit it makes up afterwards.
void keep_up(std::span<PacePoint> points, double acceleration, double foresight);

/// How far something has got along a curve, from rest to rest, at the pen's pace as far as it can be.
class Progress {
public:
    struct Limits {
        std::function<double(double share)> speed;  ///< metres a second
        double acceleration = 0;
        double foresight = 0;  ///< as for keep_up()
    };
    Progress(const DrawnPace& pace, double metres, const Limits& limits);

    double seconds() const { return points_.back().time; }
    double share_at(double time) const;

    /// When it first gets there.
    double time_of(double share) const;

private:
    void add_move(const DrawnPace& pace, double to, const Limits& limits);

    double metres_;
    std::vector<PacePoint> points_{PacePoint()};
};

/// Of the line through the points (`xs`, `ys`), which is level beyond its ends. `xs` never descend, and of
/// equal ones the first counts.
double interpolated(std::span<const double> xs, std::span<const double> ys, double x);

}  // namespace cueline::motionlib
