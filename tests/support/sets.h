// Measures of a performance in a set, such as how far anyone goes into what is solid.
#pragma once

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
