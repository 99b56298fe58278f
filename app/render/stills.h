// Single frames, as a video or a PNG has them.
#pragma once

#include "app/render/reel.h"

namespace cueline::render {

/// With its captions, unless the call is for none. The reel has to be on the stage.
view::Image frame_at(const Reel& reel, view::StageView& stage, double time, const Size& size);

/// The names and lines that are captioned between two times.
std::string captioned_words(const Reel& reel, double from, double to);

/// The bytes of the PNG that the call asks for: one frame, or a strip of them.
std::string still_of(Programme& programme, view::StageView& stage, const Size& size);

std::string png_of(view::Image image, const std::string& credits);

}  // namespace cueline::render
