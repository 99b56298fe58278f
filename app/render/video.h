// Frames and sound to a file, by way of ffmpeg.
#pragma once

#include "app/render/reel.h"

namespace cueline::render {

/// Encodes into `file`, in the format of the call's output. Throws FileError, which names that output.
void write_video(Programme& programme, view::StageView& stage, const Size& size,
                 const std::filesystem::path& file);

}  // namespace cueline::render
