// Ways to measure what a film shows, which share nothing with the solver.
#pragma once

#include "scene/polygon.h"
#include "tests/support/sketching.h"

namespace cueline::test {

inline director::Viewpoint view_at(const Played& played, double time) {
    const director::Cut* cut = played.film.cut_at(time);
    REQUIRE(cut != nullptr);
    return viewpoint(played, cut->camera, time);
}

/// From -1 to 1, rightward and upward. What is behind the camera is far outside.
inline scene::Vec2 on_screen(const director::Viewpoint& view, const Vec3& place) {
    const Vec3 seen = view.rotation().conjugate() * (place - view.eye);
    return scene::Vec2(seen.x(), seen.y() * view.aspect.value_or(16.0 / 9)) /
           (std::max(-seen.z(), 1e-9) * view.spread);
}

inline bool is_in_frame(const director::Viewpoint& view, const Vec3& place) {
    return on_screen(view, place).cwiseAbs().maxCoeff() < 1;
}

inline Vec3 middle_of_head(const std::vector<ik::Frame>& joints) {
    return (joints[joint::head].position + joints[joint::head_end].position) / 2;
}

/// Everybody's joints at one time.
inline std::vector<std::vector<ik::Frame>> bodies_at(const Played& played, double time) {
    std::vector<std::vector<ik::Frame>> bodies;
    for (std::size_t actor = 0; actor < played.stage.actor_count(); ++actor)
        bodies.push_back(played.frames(time, actor));
    return bodies;
}

/// By a wall, a prop or another body.
inline bool is_face_hidden(const Played& played, const std::vector<std::vector<ik::Frame>>& bodies,
                           std::size_t actor, const Vec3& eye, double time) {
    const Vec3 face = middle_of_head(bodies[actor]);
    std::vector<scene::Block> blocks = played.stage.set.walls;
    for (const scene::PropId prop : played.stage.prop_ids())
        played.stage[prop].add_solids(played.take.prop(prop, time), true, blocks);
    if (std::ranges::any_of(blocks, [&](const scene::Block& block) {
            return block.distance(eye) == 0 || block.entry(eye, face - eye).value_or(1) < 1;
        }))
        return true;
    const Vec3 way = (face - eye).normalized();
    const auto is_near = [&](const Vec3& place, double radius) {
        return (eye + way * std::clamp(way.dot(place - eye), 0.0, (face - eye).norm()) - place).norm() <
               radius;
    };
    for (std::size_t other = 0; other < bodies.size(); ++other) {
        if (other == actor) continue;
        if (is_near(middle_of_head(bodies[other]), 0.15)) return true;
        for (const auto& [number, radius] : {std::pair(joint::spine, 0.2),
                                             {joint::spine2, 0.2},
                                             {joint::left_arm, 0.1},
                                             {joint::right_arm, 0.1},
                                             {joint::left_hand, 0.06},
                                             {joint::right_hand, 0.06}}) {
            if (is_near(bodies[other][number].position, radius)) return true;
        }
    }
    return false;
}

/// Positive if the eye is to the left of one who looks from `from` to `to`.
inline double side_of_the_line(const Vec3& from, const Vec3& to, const Vec3& eye) {
    return scene::level(to - from).cross(scene::level(eye - from)).y();
}

}  // namespace cueline::test
