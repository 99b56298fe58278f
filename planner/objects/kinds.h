// Reads smart objects, built in or the user's own.
#pragma once

#include <map>

#include "scene/action_library.h"
#include "scene/diagnostic.h"
#include "scene/set.h"

namespace cueline::planner {

bool is_built_in(const scene::Kind& kind);

/// The files of kinds/, by name.
std::map<std::string_view, std::string_view> built_in_files();

/// By name.
const std::map<std::string, std::shared_ptr<const scene::Kind>, std::less<>>& built_in_kinds();

/// Measures a scene's props by their kinds. What is only doubtful, such as a key of a state that the kind
/// does not have, goes into `diagnostics`. Throws FileError for a kind's file that is missing or wrong.
std::vector<scene::StagedProp> stage_props(const scene::Scene& scene, const scene::ActionLibrary& actions,
                                           scene::Diagnostics& diagnostics);

}  // namespace cueline::planner
