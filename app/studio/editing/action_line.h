// The line of action: one curve through a figure, or along a limb, that poses it.
#pragma once

#include "app/studio/editing/lifting.h"
#include "motionlib/pose/line_of_action.h"

namespace cueline::studio {

/// Where a line for an arm or a leg starts.
struct LimbRoot {
    std::size_t actor = 0;
    int joint = 0;
    Vec3 place;
};

/// The shoulder or the hip joint under the pixel, at the playhead.
std::optional<LimbRoot> pick_limb_root(const Sight& sight, const Vec2& pixel);

struct ActionLine {
    std::size_t actor = 0;
    motionlib::LineOfAction line;
};

/// Whom, and what of them, the ink runs along, whichever way it was drawn. None if it misses everybody.
std::optional<ActionLine> read_action_line(const Sight& sight, std::span<const PenSample> samples);

/// The key of the whole body, with no id or time, that follows the line.
scene::Key key_for(const Sight& sight, const ActionLine& drawn);

/// "whole body", "left arm" and so on.
std::string_view name_of_chain(int root);

}  // namespace cueline::studio
