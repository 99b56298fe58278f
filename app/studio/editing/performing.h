// Timing by hand: the pen's samples with its pauses in them, and a stroke's times as its ink is changed.
#pragma once

#include "app/studio/editing/lifting.h"

namespace cueline::studio {

/// Keeps the pointer's place if it has moved far enough. While it performs, its rests are kept too.
void add_sample(std::vector<PenSample>& samples, const PenSample& pointer);

/// When a stroke that starts there would be begun, so that the scene can play from then.
double time_to_perform_from(const Sight& sight, const PenSample& pointer);

/// Gives a stroke the pace that another was drawn at, if any, share for share. It gets a point for each of
/// the other's, so that no pause is lost.
void take_timing(scene::Stroke& stroke, const scene::Stroke& from);

}  // namespace cueline::studio
