// What happens when, for an engine or an editor.
#pragma once

#include "director/export/options.h"

namespace cueline::director {

/// As JSON. Each line that has no recording is spoken into a WAV, in a folder beside the file. Throws
/// FileError.
void write_timeline(const scene::Scene& scene, const Performance& performance, const ExportOptions& options,
                    const std::filesystem::path& file);

}  // namespace cueline::director
