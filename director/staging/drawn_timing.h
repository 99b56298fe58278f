// Strokes that take their pace from the pen.
#pragma once

#include "director/staging/performer.h"
#include "motionlib/playback/drawn_pace.h"

namespace cueline::director {

/// Of the motion that the call was drawn as. None if its pace is natural, or if its times cannot be used,
/// which is said.
std::optional<motionlib::DrawnPace> drawn_pace(const Performer& who);

/// The same for what goes so many metres with no steps to take, such as a hand or a vehicle.
std::shared_ptr<const motionlib::Progress> drawn_progress(const Performer& who, double metres,
                                                          const motionlib::Progress::Limits& limits);

/// Warns if the gait cannot keep up with the pen.
void check_drawn_pace(const Performer& who, const motionlib::DrawnPace& pace, const motionlib::Lap& lap);

/// Gives the pen's pace to a lap, which stands for the drawn curve between two shares.
void pace_lap(const Performer& who, const motionlib::DrawnPace& pace, double from, double to,
              motionlib::Lap& lap);

/// The actor stands still, as part of that step.
void pause_as_drawn(Performer& who, StepId step, const motionlib::DrawnPace::Pause& pause);

}  // namespace cueline::director
