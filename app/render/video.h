// Frames and sound to a file, by way of ffmpeg.
#pragma once

#include "app/cli/invocation.h"
#include "app/view/stage_view.h"

namespace cueline::render {

/// Encodes into `file`, in the format of the call's output. Throws FileError, which names that output.
void write_video(const cli::Invocation& call, const std::filesystem::path& file,
                 const director::Frames& frames, const std::array<int, 2>& size,
                 const std::vector<std::int16_t>& sound,
                 const std::function<view::Image(double time)>& picture_at);

}  // namespace cueline::render
