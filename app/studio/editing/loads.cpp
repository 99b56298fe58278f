#include "app/studio/editing/loads.h"

#include "app/studio/editing/carrying.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/reshaping.h"

namespace cueline::studio {
namespace {

/// Whether a thing whose base is at that place rests on the prop, or in it.
bool bears(const scene::StagedProp& prop, const Vec3& place) {
    constexpr double slack = 0.03;  // metres
    const scene::Block bounds = prop.bounds(prop.start);
    return !prop.kind->is("level") && !prop.kind->is("opening") &&
           bounds.offset_on_plan(place).norm() < slack && place.y() > bounds.base.at.y() + slack / 3 &&
           place.y() < bounds.top() + slack;
}

/// By number: what rests on the prop, what rests on that, and so on.
std::vector<std::size_t> props_borne_by(const scene::Set& set, std::size_t bearer) {
    std::vector<std::size_t> stack{bearer};
    for (std::size_t next = 0; next < stack.size(); ++next) {
        for (std::size_t other = 0; other < set.props.size(); ++other) {
            const scene::StagedProp& prop = set.props[other];
            if (prop.holder.empty() && !prop.is_in_a_wall &&
                bears(set.props[stack[next]], prop.start.mark.at) && std::ranges::count(stack, other) == 0)
                stack.push_back(other);
        }
    }
    stack.erase(stack.begin());
    return stack;
}

template <class Entry>
scene::Mark mark_of_entry(const Entry& entry) {
    return {entry.at, scene::radians(entry.facing)};
}

/// Its number, if it is still there and as it stood.
template <class Entry>
std::optional<std::size_t> left_standing(const std::vector<Entry>& entries, const Entry& old) {
    const std::optional<std::size_t> number = find_entry(entries, old.id);
    return number && entries[*number].at == old.at && entries[*number].facing == old.facing ? number
                                                                                            : std::nullopt;
}

}  // namespace

void take_loads_along(scene::Scene& scene, const scene::Scene& old_scene,
                      const director::Performance& old_performance) {
    // Strokes are found by their numbers in the old tree.
    if (!std::ranges::equal(scene.strokes, old_scene.strokes, {}, &scene::Stroke::id, &scene::Stroke::id) ||
        scene.props.size() != old_scene.props.size())
        return;
    const scene::Set& set = old_performance.stage.set;
    std::vector<std::pair<std::size_t, Displacement>> moves;
    for (std::size_t i = 0; i < scene.props.size(); ++i) {
        const scene::Prop& now = scene.props[i];
        const scene::Prop& old = old_scene.props[i];
        if (now.id == old.id && (now.at != old.at || now.facing != old.facing))
            moves.emplace_back(i, Displacement{mark_of_entry(old), mark_of_entry(now)});
    }
    for (const auto& [bearer, move] : moves) {
        for (const std::size_t load : props_borne_by(set, bearer)) {
            if (const auto prop = left_standing(scene.props, old_scene.props[load]))
                move_prop(scene, old_performance.tree, *prop, move(mark_of_entry(scene.props[*prop])));
        }
        for (const scene::Actor& old : old_scene.actors) {
            const auto actor = !old.starts.on && bears(set.props[bearer], old.at)
                                   ? left_standing(scene.actors, old)
                                   : std::nullopt;
            if (actor) move_actor(scene, old_performance.tree, *actor, move(mark_of_entry(old)));
        }
    }
}

void set_load_down(scene::Scene& scene, const director::Performance& performance, std::size_t prop) {
    const scene::Set& set = performance.stage.set;
    const scene::StagedProp& bearer = set.props[prop];
    const double floor = scene.props[prop].at.y();
    for (const std::size_t load : props_borne_by(set, prop)) {
        double& height = scene.props[load].at.y();
        height = std::max(floor, std::round((height + floor - bearer.surface(bearer.start)) * 1e3) / 1e3);
    }
}

}  // namespace cueline::studio
