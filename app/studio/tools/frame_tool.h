// What the Frame tool and the motion pen share, to make a shot of a rectangle.
#pragma once

#include "app/studio/editing/drawn_frame.h"
#include "app/studio/tools/tool.h"

namespace cueline::studio {

std::unique_ptr<Tool> make_frame_tool(Document& document, Playback& playback);

/// Cuts to it at the playhead, selects the shot and puts the playhead on its start. False if the edit failed.
bool add_shot(Document& document, Playback& playback, const ShotSetup& setup);

/// The box, and the name of the shot that it would make.
Feedback feedback_for_a_frame(const Sight& sight, const ScreenBox& box);

}  // namespace cueline::studio
