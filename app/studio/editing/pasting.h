// From text on the clipboard to new entries of a scene.
#pragma once

#include "director/perform.h"

namespace cueline::studio {

struct Pasted {
    std::vector<std::string> ids;
    /// What the copy referred to, but is missing here or taken, such as "Bob" or "a stroke".
    std::vector<std::string> lost;
    std::size_t left_out = 0;      ///< cues, shots and keys that make no sense without that
    bool has_other_rules = false;  ///< its strokes were read by another rule file than the scene's
};

/// Adds the entries of a copy, or of any scene's text, clear of what is there. Strokes that were copied
/// without their actor go to the actor `onto`, or else back to their own. Throws FileError if the text is no
/// scene.
Pasted paste_entries(scene::Scene& scene, const director::Performance& performance, std::string_view text,
                     std::optional<std::size_t> onto = {});

}  // namespace cueline::studio
