// The documents that are made from the declarations of a scene's keys. scripts/format-docs writes them.
#pragma once

#include <string>

namespace cueline::scene {

/// The text of docs/scene.schema.json.
std::string scene_schema();

/// The text of docs/scene-format.md, with its table of keys made afresh. Throws FileError if it lacks the
/// comments between which the table goes.
std::string with_key_table(std::string page);

}  // namespace cueline::scene
