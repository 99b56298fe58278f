// The way that a prop goes by itself along a drawn route: a vehicle as its wheels allow, and any other just
// as it was drawn.
#pragma once

#include "scene/curve.h"
#include "scene/set.h"

namespace cueline::scene {

struct Course {
    struct Station {
        Mark mark;
        double gone = 0;      ///< metres
        double steering = 0;  ///< radians
    };
    std::vector<Station> stations;  ///< at least two
    bool is_backward = false;
    double strays = 0;  ///< the most metres by which it is off the route

    double length() const { return stations.back().gone; }
    Station at(double gone) const;
    Curve way() const;
};

/// A vehicle whose route starts behind it goes backward, if it `may_reverse`, and otherwise turns round.
Course course_of(const Set& set, const StagedProp& prop, const Mark& from, const Curve& route,
                 bool may_reverse);

}  // namespace cueline::scene
