// Scenes in which somebody is told to do something, perhaps with a thing in hand.
#pragma once

#include "tests/support/sketching.h"

namespace cueline::test {

inline double moment_of(const director::Step& step, const std::string& name) {
    const auto found = std::ranges::find(step.moments, name, &std::pair<std::string, double>::first);
    REQUIRE(found != step.moments.end());
    return found->second;
}

inline scene::Scene told(const std::string& text, scene::Scene scene = with_bob(sketch({}), {0, 0, 4}, 180)) {
    scene.directions.push_back({.id = "d1", .text = text});
    return scene;
}

inline scene::Scene holding(const std::string& kind, scene::Scene scene) {
    add_prop(scene, kind, {9, 0, 9});
    scene.actors[0].starts.holding = {scene.props.back().id};
    return scene;
}

inline Vec3 place_of_prop(const Played& played, double time) {
    return played.take.prop(0, time).mark.at;
}

/// Metres a second, along the floor.
inline double speed_at(const Played& played, double time, std::size_t actor = 0) {
    return scene::level(played.at(joint::hips, time + 0.05, actor) -
                        played.at(joint::hips, time - 0.05, actor))
               .norm() /
           0.1;
}

}  // namespace cueline::test
