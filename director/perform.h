// The director's front door: a scene goes in, and everything derived from it comes out.
#pragma once

#include "director/film/cameras.h"
#include "director/result/performance.h"

namespace cueline::director {

/// Deterministic. What cannot be performed becomes a diagnostic, and the rest still plays.
/// Throws FileError only for a rule file, an action, a kind of prop or a role that cannot be read.
/// `poll` is called every so often, and calls the work off by throwing.
Performance perform(
    const scene::Scene& scene, Assets& assets = Assets::in_process(),
    const std::function<void()>& poll = [] {});

}  // namespace cueline::director
