#pragma once

#include "director/perform.h"

namespace cueline::studio {

/// Performs a scene on trial, for an edit that has to see what comes of it.
using Rehearse = std::function<director::Performance(const scene::Scene&)>;

inline Rehearse rehearsal_with(director::Assets& assets) {
    return [&assets](const scene::Scene& scene) { return director::perform(scene, assets); };
}

}  // namespace cueline::studio
