// Ways to tell what a director's note has done to a scene.
#pragma once

#include "app/studio/editing/retiming.h"
#include "scene/entries.h"
#include "tests/support/files.h"
#include "tests/support/sets.h"

namespace cueline::test {

inline studio::Extent extent_of(const director::Performance& played, const std::string& id) {
    const std::vector<studio::Extent> extents = studio::extents_of(played);
    CAPTURE(id);
    REQUIRE(scene::find_entry(extents, id));
    return *scene::entry_called(extents, id);
}

/// The ids of an actor's strokes and directions, in the order in which they start.
inline Words deeds_of(const director::Performance& played, std::size_t actor) {
    Words ids;
    for (const studio::Extent& extent : studio::extents_of(played)) {
        if (extent.actor == actor) ids.push_back(extent.id);
    }
    return ids;
}

inline Words problems_in(const director::Performance& played) {
    Words messages;
    for (const scene::Diagnostic& each : played.diagnostics) messages.push_back(each.message);
    return messages;
}

inline const director::Step& line_in(const director::Performance& played, std::string_view start) {
    const auto found = std::ranges::find_if(
        played.steps, [&](const director::Step& step) { return step.text.starts_with(start); });
    REQUIRE(found != played.steps.end());
    return *found;
}

/// None without the shared folder.
inline std::optional<scene::Scene> shared_case(const std::string& name) {
    const auto file = source_dir() / "../shared/cases/studio" / (name + ".cueline");
    if (exists(file)) return scene::load_scene(file).scene;
    WARN("no shared data");
    return std::nullopt;
}

}  // namespace cueline::test
