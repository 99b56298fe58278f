// From some entries of a scene to text for the clipboard.
#pragma once

#include "director/perform.h"

namespace cueline::studio {

struct Copied {
    std::string text;              ///< a scene, with absolute paths and the notes of copy_notes.h
    std::vector<std::string> ids;  ///< those that were asked for, and those that they brought
};

/// Each entry brings the strokes that are drawn on it, and its keys. An actor also brings their cues, and the
/// directions that are for nobody else.
Copied copy_entries(const scene::Scene& scene, const director::Performance& performance,
                    const std::vector<std::string>& ids);

}  // namespace cueline::studio
