// Makes a rough passage into what a person would do, within the same safe intervals: a slight change of pace
// and a gentle curve, both begun early, and a stop only where no slowing would serve.
#pragma once

#include "director/traffic/passage_search.h"

namespace cueline::director {

/// Changes the times, but not those at the ends of laps. Returns the knots of the journey's clock.
std::vector<motionlib::Clock::Knot> ease_pace(const Walker& walker, const Terms& terms,
                                              RoughPassage& passage);

/// Changes the lanes. Returns them as a swerve, on top of the one that the walker was made with.
motionlib::Swerve ease_curve(const Walker& walker, const Claims& claims, const Terms& terms,
                             const motionlib::Swerve& before, Passage& passage);

}  // namespace cueline::director
