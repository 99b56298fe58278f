// The take as a file for other programs.
#pragma once

#include "director/result/performance.h"

namespace cueline::director {

struct ExportOptions {
    Frames frames;
    std::optional<std::size_t> actor;  ///< or else all in a glTF, and the first in a BVH
    bool with_set = true;
    /// Told the share that is done. It calls the export off by throwing.
    std::function<void(double)> progress = [](double) {};
};

/// A .glb, .gltf or .bvh, by its extension. Replaces `file` whole or not at all. Throws FileError.
void export_take(const Performance& performance, const ExportOptions& options,
                 const std::filesystem::path& file);

/// Throws FileError for an extension that export_take() does not write.
void check_export_format(const std::filesystem::path& file);

}  // namespace cueline::director
