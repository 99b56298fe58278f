// Scenes whose actions have moments.
#pragma once

#include "tests/support/sets.h"

namespace cueline::test {

inline const Vec3 bobs_face(0, 1.62, 0.85);

/// Ada punches Bob (s1), and Cleo walks by (s2).
inline scene::Scene fight() {
    scene::Scene scene = with_bob(sketch({line(right_hand, bobs_face), moved(forward(-1, 2), {-2.5, 0, 0})}),
                                  {0, 0, 0.95}, 180);
    scene.strokes[0].times = {0, 0.2};
    scene.actors.push_back({.id = "cleo", .at = {-2.5, 0, -1}});
    return scene;
}

/// Ada walks (s1), vaults a wall (s2) and walks on (s3), and Bob walks by (s4).
inline scene::Scene vaulting() {
    scene::Scene scene = with_bob(
        sketch({forward(0, 2), arch(2, 4, 1), forward(4, 6), moved(forward(0, 2), {4, 0, 0})}), {4, 0, 0});
    add_prop(scene, "wall", {0, 0, 3});
    return scene;
}

inline double time_of(const Played& played, std::string_view source, std::string_view moment) {
    for (const director::Step& step : played.steps) {
        for (const auto& [name, time] : step.moments) {
            if (step.source == source && name == moment) return time;
        }
    }
    FAIL(source << " has no moment " << moment);
    return 0;
}

}  // namespace cueline::test
