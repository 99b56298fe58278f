#include "app/studio/editing/presence.h"

#include <set>

#include "app/studio/editing/moments.h"
#include "app/studio/editing/reshaping.h"
#include "director/load/standing_room.h"

namespace cueline::studio {
namespace {

/// For one who has stood on it. With no room on any side, it is in front.
scene::Mark floor_beside(const scene::Set& set, const scene::StagedProp& prop, double facing) {
    constexpr double clearance = 0.5;  // metres
    const director::StandingRoom room(set);
    const scene::Vec3 half = prop.size / 2 + scene::Vec3::Constant(clearance);
    std::vector<scene::Vec3> sides;
    for (const auto& [x, z] : {std::pair(0, 1), {0, -1}, {1, 0}, {-1, 0}}) {
        scene::Vec3& side = sides.emplace_back(prop.start.mark.to_world({x * half.x(), 0, z * half.z()}));
        side.y() = set.floor_at(side);
    }
    const auto free = std::ranges::find_if(sides, [&](const scene::Vec3& side) {
        return room.has_room_at(side) && room.is_in_sight(prop.start.mark.at, side);
    });
    return {free != sides.end() ? *free : sides.front(), facing};
}

}  // namespace

double time_of_passage(const director::Performance& performance, std::size_t actor, Passage passage) {
    const director::Presence& presence = performance.take.presence(actor);
    return passage == Passage::entrance ? presence.enters : presence.leaves;
}

std::optional<scene::Anchor> anchor_for_passage(const scene::Scene& scene,
                                                const director::Performance& performance, std::size_t actor,
                                                Passage passage, double time) {
    constexpr double slack = 0.02;  // seconds
    std::set<std::string_view> own;
    for (const director::Step& step : performance.steps) {
        if (step.actor == actor && passage == Passage::entrance) own.insert(step.source);
    }
    const std::optional<NamedMoment> moment = moment_at(performance, time, actor);
    if (moment && !own.contains(moment->step->source)) return moment->anchor();

    // An exit goes with what the actor is doing, and otherwise each goes with what began last.
    const director::Step* best = nullptr;
    for (const director::Step& step : performance.steps) {
        if (step.is_inserted() || step.node == 0 || own.contains(step.source) || step.start > time + slack ||
            step.end < time - slack)
            continue;
        if (best == nullptr || best->actor != actor || step.actor == actor) best = &step;
    }
    return best != nullptr ? std::optional(anchor_in(scene, performance, *best, time)) : std::nullopt;
}

void start_on(scene::Scene& scene, const director::Performance& performance, std::size_t number,
              const std::optional<std::string>& prop) {
    const scene::Set& set = performance.stage.set;
    scene::Actor& actor = scene.actors[number];
    if (actor.starts.on == prop) return;
    const scene::Mark& old = performance.stage.cast[number].mark;
    scene::Mark mark = old;
    if (const std::optional<scene::PropId> id = set.find_prop(prop.value_or(actor.starts.on.value_or("")))) {
        const scene::StagedProp& staged = set.props[*id];
        if (staged.kind->is("seat") && !staged.kind->places.empty()) {
            mark = set.place(*id, staged.start, staged.kind->places.front());
        } else {
            mark = prop ? scene::Mark{staged.top(staged.start), old.facing}
                        : floor_beside(set, staged, old.facing);
        }
    }
    // On a seat, their own `at` has not been where their strokes start.
    actor.at = old.at;
    actor.facing = scene::degrees(old.facing);
    move_actor(scene, performance.tree, number, mark);
    actor.starts.on = prop;
    actor.starts.posture.reset();
}

}  // namespace cueline::studio
