// Scenes to and from NAME.cueline, as docs/scene-format.md describes it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "scene/diagnostic.h"
#include "scene/scene.h"

namespace cueline::scene {

inline constexpr int format_version = 1;

struct LoadedScene {
    Scene scene;
    Diagnostics diagnostics;  ///< warnings, such as a key that is kept but not understood
};

/// Throws FileError, which names `file_name`, the place and the cause.
LoadedScene read_scene(std::string_view text, const std::string& file_name);
LoadedScene load_scene(const std::filesystem::path& file);

/// One entry a line. Reading the text back gives an equal scene, though a comment may have had to move.
std::string write_scene(const Scene& scene);

/// Replaces `file` whole or not at all. Throws FileError.
void save_scene(const Scene& scene, const std::filesystem::path& file);

}  // namespace cueline::scene
