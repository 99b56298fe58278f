// Reads postures: the built-in ones of postures/, and a user's own.
#pragma once

#include <map>

#include "scene/action_library.h"
#include "scene/json_document.h"

namespace cueline::motionlib {

/// The files of postures/, by name.
std::map<std::string_view, std::string_view> built_in_posture_files();

/// Adds them to the library, each after the one that it leads from. Throws FileError.
void read_postures(std::vector<std::pair<std::string, scene::JsonValue>> files,
                   scene::ActionLibrary& library);

/// A library that has the built-in postures and no action. Every other starts as a copy of it.
const scene::ActionLibrary& built_in_postures();

const scene::Posture& built_in_posture(std::string_view name);

/// A file's `name`, or else `stem`. Throws FileError unless it is one plain word.
std::string read_name(scene::JsonValue& root, const std::string& stem);

}  // namespace cueline::motionlib
