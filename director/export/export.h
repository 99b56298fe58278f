// The take as a file for other programs. Each function throws FileError, and replaces `file` whole or not at
// all.
#pragma once

#include "director/export/options.h"

namespace cueline::director {

/// By the extension: what export_take() writes, the timeline as .json, the captions as .srt or the shot list
/// as .csv.
void export_file(const scene::Scene& scene, const Performance& performance, const ExportOptions& options,
                 const std::filesystem::path& file);

/// The motion, as a .glb, .gltf or .bvh.
void export_take(const Performance& performance, const ExportOptions& options,
                 const std::filesystem::path& file);

/// Throws for an extension that export_file() does not write.
void check_export_format(const std::filesystem::path& file);

}  // namespace cueline::director
