// Sets for tests, and a measure of how far anyone goes into what is solid.
#pragma once

#include "tests/support/sketching.h"

namespace cueline::test {

inline scene::Room room(std::string id, double x0, double z0, double x1, double z1) {
    return {.id = std::move(id), .outline = {{x0, z0}, {x1, z0}, {x1, z1}, {x0, z1}}};
}

inline scene::Prop& add_prop(scene::Scene& scene, const std::string& kind, const Vec3& at,
                             double facing = 0) {
    const auto same = std::ranges::count(scene.props, kind, &scene::Prop::kind);
    return scene.props.emplace_back(scene::Prop{
        .id = same == 0 ? kind : kind + std::to_string(same + 1), .kind = kind, .at = at, .facing = facing});
}

/// Ada's room, and another beyond a closed door 2 m ahead of her.
inline scene::Scene two_rooms(const std::vector<Points>& strokes) {
    scene::Scene scene = sketch(strokes);
    scene.rooms = {room("near", -3, -2, 3, 2), room("far", -3, 2, 3, 7)};
    add_prop(scene, "door", {0, 0, 2}, 180);
    return scene;
}

/// The steps that are not mere getting about.
inline Words deeds(const Played& played) {
    Words words = played.actions();
    std::erase_if(words, [](const std::string& word) { return word == "walk" || word == "turn"; });
    return words;
}

inline scene::PropPose prop_at(const Played& played, std::string_view id, double time = HUGE_VAL) {
    return played.take.prop(*played.stage.set.find_prop(id), std::min(time, played.take.duration()));
}

struct Intrusion {
    double metres = 0;
    std::string what;
};

/// How far a capsule of 0.2 m round a trunk ever enters a wall, another actor, or a prop that is not in use.
inline Intrusion worst_intrusion(const Played& played) {
    constexpr double radius = 0.2;
    Intrusion worst;
    for (double time = 0; time < played.take.duration(); time += 0.05) {
        std::vector<scene::Curve> trunks;
        for (std::size_t actor = 0; actor < played.take.actor_count(); ++actor) {
            const auto frames = played.frames(time, actor);
            const scene::Curve trunk({frames[joint::hips].position, frames[joint::neck].position});
            const auto note = [&](std::string_view what, auto distance) {
                for (const Vec3& point : trunk.samples(0.15)) {
                    if (radius - distance(point) > worst.metres)
                        worst = {radius - distance(point),
                                 fmt::format("actor {} in {} at {:.2f} s", actor, what, time)};
                }
            };
            for (const scene::Curve& other : trunks)
                note("another", [&](const Vec3& point) { return other.nearest(point).distance - radius; });
            trunks.push_back(trunk);
            for (const scene::Block& wall : played.stage.set.walls)
                note("a wall", [&](const Vec3& point) { return wall.distance(point); });

            const director::Step* last = nullptr;
            for (const director::Step& step : played.steps)
                last = step.actor == actor && step.start <= time ? &step : last;
            for (std::size_t i = 0; i < played.stage.set.props.size(); ++i) {
                const scene::StagedProp& prop = played.stage.set.props[i];
                if (last != nullptr &&
                    (last->target == prop.id || (last->action == "stand" && prop.kind->is("seat"))))
                    continue;
                std::vector<scene::Block> solids;
                prop.add_solids(played.take.prop(i, time), true, solids);
                for (const scene::Block& block : solids)
                    note(prop.id, [&](const Vec3& point) { return block.distance(point); });
            }
        }
    }
    return worst;
}

/// Performs a scene that has to go without a hitch.
inline Played cleanly(const scene::Scene& scene) {
    Played played(scene);
    for (const scene::Diagnostic& each : played.diagnostics) FAIL_CHECK(each.message);
    const Intrusion worst = worst_intrusion(played);
    CAPTURE(worst.what);
    CHECK(worst.metres <= 0.02);
    return played;
}

}  // namespace cueline::test
