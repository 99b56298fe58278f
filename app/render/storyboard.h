#pragma once

#include "app/render/camera_crew.h"

namespace cueline::render {

/// The bytes of a PDF: a panel for each beat, and then the floor plan. Each picture has `size` pixels.
std::string storyboard_of(const cli::Production& production, const cli::Invocation& call,
                          const CameraCrew& crew, view::StageView& stage, const std::array<int, 2>& size);

}  // namespace cueline::render
