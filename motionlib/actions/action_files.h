// Finds and reads action files: those of built_in/, and a scene's own.
#pragma once

#include <map>

#include "scene/action_library.h"

namespace cueline::motionlib {

// The files of built_in/ and of moods/, by name.
std::map<std::string_view, std::string_view> built_in_action_files();
std::map<std::string_view, std::string_view> built_in_mood_files();

const std::shared_ptr<const scene::ActionLibrary>& built_in_actions();

/// The action, posture and mood files that an entry of a scene's `actions` stands for: itself, or those in
/// that folder. Throws FileError if there are none.
std::vector<std::filesystem::path> action_files_at(const std::filesystem::path& path);

/// The built-in actions, and the scene's own beside them or in their place. Throws FileError.
std::shared_ptr<const scene::ActionLibrary> load_actions(const scene::Scene& scene);

/// A path and its text.
using ActionFile = std::pair<std::filesystem::path, std::string>;

/// The same, from files that have been read.
scene::ActionLibrary with_own_actions(const std::vector<ActionFile>& files);

}  // namespace cueline::motionlib
