// Chooses when to cut, and what each shot is about. It is the best path through the times at which highlights
// start and end: a shot earns the worth of what it shows, and pays for its cut and for being too short or too
// long.
#pragma once

#include "director/film/highlights.h"

namespace cueline::director::filming {

struct Segment : motionlib::Span {
    const Highlight* topic = nullptr;  ///< null if nothing happens in it
};

/// End to end from 0 to `duration`, and at most `most` of them if `fixed_cuts` allows. None is under a
/// second, unless it lies between two fixed cuts or is the whole film. The first is left free to show the
/// setting.
std::vector<Segment> segments_for(std::span<const Highlight> highlights, double duration,
                                  std::span<const double> fixed_cuts, std::size_t most);

}  // namespace cueline::director::filming
