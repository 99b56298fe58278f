// What an artist would call the entries of a scene. Ids are for files, and the studio shows these instead.
#pragma once

#include "director/result/performance.h"
#include "scene/text.h"

namespace cueline::studio {

/// "Ada", "Ada's second walk", "the cue from Ada's walk to Bob's wave", "the kitchen table", "shot 2". It is
/// worded for the middle of a sentence. An id that no entry has is returned as it is.
std::string name_of_entry(const scene::Scene& scene, const director::Performance& performance,
                          std::string_view id);

using scene::capitalised;

}  // namespace cueline::studio
