#pragma once

#include "director/export/options.h"

namespace cueline::director {

/// The steps that say something in the exported time, in order of their starts.
std::vector<const Step*> lines_of(const Performance& performance, const ExportOptions& options);

/// SubRip, with a caption for each line: "Ada: Hello."
std::string captions_as_srt(const Performance& performance, const ExportOptions& options);

}  // namespace cueline::director
