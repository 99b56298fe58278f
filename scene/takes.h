// The versions of a scene that are kept inside it. A kept one has no folder, as its paths are relative to the
// scene's. What is refused throws std::invalid_argument, with a sentence for the user, and changes nothing.
#pragma once

#include <functional>

#include "scene/scene.h"

namespace cueline::scene {

/// Null if none has that name.
const KeptScene* take_called(const Scene& scene, std::string_view name);

/// The name that is wanted, if there is one and it is free, or else one such as "Take 2".
std::string fresh_take_name(const Scene& scene, const std::string& wanted = {});

/// The present version alone, as it would be kept.
Scene present_version(Scene scene);

/// Keeps a copy of the present version. If that has this name, the copy takes it over.
void keep_take(Scene& scene, const std::string& name);

/// Keeps a version from elsewhere, whose paths are relative to the same folder.
void keep_take(Scene& scene, const std::string& name, const Scene& version);

/// Makes that take the present version, and keeps what was there, under a fresh name if it has none. Returns
/// the name of the take that then holds it.
std::string switch_take(Scene& scene, const std::string& name);

/// Of a kept take, or of the present version.
void rename_take(Scene& scene, const std::string& name, const std::string& new_name);

/// Comments that no other version has stay in the file.
void delete_take(Scene& scene, const std::string& name);

/// Calls `visit` with the scene, and then with each kept take as a scene in the same folder. It may change
/// them.
void each_version(Scene& scene, const std::function<void(Scene&)>& visit);

}  // namespace cueline::scene
