#pragma once

#include "app/render/reel.h"
#include "scene/files.h"

namespace cueline::render {

/// The call's, or else the first scene's.
scene::BoardLayout layout_of(const Programme& programme);

/// The bytes of a PDF: for each scene, a panel for each beat and then the floor plan. Each picture has `size`
/// pixels.
std::string storyboard_of(Programme& programme, view::StageView& stage, const Size& size);

/// Adds a PNG for each panel, with its arrows. For the output "board.png" the first is "board-001.png".
void write_panels(const Programme& programme, view::StageView& stage, const Size& size,
                  std::deque<scene::PendingFile>& files);

}  // namespace cueline::render
