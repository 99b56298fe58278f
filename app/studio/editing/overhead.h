// The air over a figure's head, where signs are drawn.
#pragma once

#include "app/studio/editing/lifting.h"

namespace cueline::studio {

struct OverheadPick {
    ShownFigure figure;
    Vec3 place;  ///< in the upright plane over the head that faces the viewer
};

/// The figure over whose head the pixel is. None if it is on any figure, or on a camera.
std::optional<OverheadPick> pick_overhead(const Sight& sight, const Vec2& pixel);

/// Ink at those points over the figure's head, pinned so that it can be nothing but a sign.
scene::Stroke sign_over(const ShownFigure& figure, std::vector<Vec3> points);

/// The stroke as a sign, if it starts over a head. What is behind the head may have a claim to it too: a tick
/// on a path always wins, and a loop, a crowd or a prop does unless the ink has the shape of a known sign.
/// `is_claimed` says that it would otherwise be a loop or a prop's.
std::optional<scene::Stroke> lift_sign(const Sight& sight, std::span<const PenSample> samples,
                                       bool is_claimed);

}  // namespace cueline::studio
