// Making an action of an actor's keys.
#pragma once

#include "director/perform.h"

namespace cueline::studio {

/// What was typed, as an action's name: "Big bow" is `big_bow`.
std::string action_name_for(std::string_view typed);

/// Why a new action in that folder cannot have that name, in a sentence. None if it can.
std::optional<std::string> objection_to_name(const std::string& name, const scene::ActionLibrary& actions,
                                             const std::filesystem::path& folder);

/// Writes NAME.action into the folder, from those keys, which are one actor's. Returns the entry for the
/// scene's `actions`. It overwrites nothing. Throws std::runtime_error, and then leaves no file.
std::string save_keys_as_action(const scene::Scene& scene, const std::vector<std::string>& keys,
                                const std::string& name, const std::filesystem::path& folder,
                                director::Assets& assets);

}  // namespace cueline::studio
