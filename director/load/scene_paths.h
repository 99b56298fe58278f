// The files that a scene refers to.
#pragma once

#include "director/load/assets.h"

namespace cueline::director {

/// Calls `visit` with each path outside the kept takes, which it may change.
void each_path(scene::Scene& scene, const std::function<void(std::string& path)>& visit);

/// Makes every path, in kept takes too, relative to another folder. They still lead to the same files.
void rebase(scene::Scene& scene, const std::filesystem::path& folder);

struct Collected {
    std::size_t copied = 0;
    std::vector<std::string> missing;
};

/// Copies each file that is not already in or under the folder of `scene_file`, with its textures and other
/// side files, into "NAME_files" there, and makes the scene refer to the copies. Overwrites nothing. Throws
/// FileError.
Collected collect_files(scene::Scene& scene, const std::filesystem::path& scene_file, Assets& assets);

}  // namespace cueline::director
