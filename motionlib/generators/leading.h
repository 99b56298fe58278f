// A hand that takes something along as the body walks, such as a door or a chair.
#pragma once

#include "motionlib/playback/skill.h"

namespace cueline::motionlib {

struct Leading {
    scene::Curve course;  ///< of the body
    Side side = right;
    /// At each share of the course: where the wrist is, and the way that the fingers point.
    std::function<Mark(double share)> grip;
};

/// Seconds in which the hand gets to the grip, before the thing moves.
inline constexpr double time_to_take_hold = 0.5;

/// Lays it over a base layer that walks the course within `span`. The thing goes by where the body is and not
/// by the clock, so it stays in reach at any pace. Returns the share of its own way that it has gone at each
/// time.
std::function<double(double time)> lead(const Leading& leading, Span span, Animation& animation);

}  // namespace cueline::motionlib
