// A skill is written at its natural pace. Cues then stretch it, and a clock says by how much.
#pragma once

#include <vector>

#include "scene/memo.h"

namespace cueline::motionlib {

struct Span {
    double start = 0;  ///< seconds
    double end = 0;
};

/// From the time of the take to a skill's own natural time, smoothly and never backward.
class Clock {
public:
    struct Knot {
        double time = 0;     ///< seconds in the take
        double natural = 0;  ///< seconds in the skill; two equal ones make a hold

        friend void add_to(scene::Recipe& recipe, const Knot& knot) { recipe.add(knot.time, knot.natural); }
    };

    /// At least two, in order. A stretch at its natural pace stays exactly so, since a flight is physics.
    explicit Clock(const std::vector<Knot>& knots);

    double operator()(double time) const;

    /// The first time at which it shows `natural`.
    double time_of(double natural) const;

    /// When the skill starts and stops moving, leaving out a hold at either end.
    double start() const { return knots_.front().time; }
    double end() const { return knots_.back().time; }

    /// What is between its holds, in order.
    std::vector<Span> moves() const;

    friend void add_to(scene::Recipe& recipe, const Clock& clock) { recipe.add(clock.knots_); }

private:
    std::vector<Knot> knots_;
    std::vector<double> rates_;
};

}  // namespace cueline::motionlib
