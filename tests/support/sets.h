// Ways to look at a performance in a set.
#pragma once

#include "tests/support/clearance.h"
#include "tests/support/sketching.h"

namespace cueline::test {

/// The steps that are not mere getting about.
inline Words deeds(const Played& played) {
    Words words = played.actions();
    std::erase_if(words, [](const std::string& word) { return word == "walk" || word == "turn"; });
    return words;
}

inline scene::PropPose prop_at(const Played& played, std::string_view id, double time = HUGE_VAL) {
    return played.take.prop(*played.stage.set.find_prop(id), std::min(time, played.take.duration()));
}

/// Performs a scene that has to go without a hitch.
inline Played cleanly(const scene::Scene& scene) {
    Played played(scene);
    for (const scene::Diagnostic& each : played.diagnostics) FAIL_CHECK(each.message);
    const Finding worst = deepest_trunk(played);
    CAPTURE(worst.what);
    CHECK(worst.metres <= 0.02);
    return played;
}

}  // namespace cueline::test
