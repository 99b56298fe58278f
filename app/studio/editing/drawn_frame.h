// A rectangle that is drawn round what should be seen.
#pragma once

#include "app/studio/editing/framing.h"
#include "app/studio/editing/lifting.h"

namespace cueline::studio {

/// In pixels.
using ScreenBox = Eigen::AlignedBox2d;

ScreenBox box_round(std::span<const PenSample> samples);

/// Whether the pen has gone once round a box that is upright on the screen, into all four of its corners.
bool is_a_rectangle(std::span<const PenSample> samples);

/// A frame of the people whose faces are in the box, or else of the props that fill it, seen from where the
/// user sees them. None if it holds neither.
std::optional<scene::ShotFrame> frame_in(const Sight& sight, const ScreenBox& box);

/// That frame, or else a camera at the view, whose picture just holds the box.
ShotSetup shot_in(const Sight& sight, const ScreenBox& box);

}  // namespace cueline::studio
