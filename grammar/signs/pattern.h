// Comparing two shapes by what they repeat. Nobody counts the teeth of a zigzag or the turns of a spiral, and
// such a shape has no right way up, so two drawings of one may have no point in common.
#pragma once

#include <optional>

#include "grammar/signs/trace.h"

namespace cueline::grammar {

/// One movement, made again and again while the pen advances steadily. A straight line is the plainest.
struct Pattern {
    double bends = 0;      ///< half turns, or changes of side; 0 for a line
    double curl = 0;       ///< 1 if it is all loops that go one way, and 0 if it has none
    double outward = 0;    ///< 1 if it advances from a centre, and 0 if along a line
    double sharpness = 0;  ///< 1 if it is all corners, and 0 if it has none

    /// On the scale of Contour::distance_to().
    double distance_to(const Pattern& other) const;
};

/// None for ink that repeats nothing, or wanders. The trace is standardised, and evenly spaced.
std::optional<Pattern> pattern_of(const Trace& trace);

}  // namespace cueline::grammar
