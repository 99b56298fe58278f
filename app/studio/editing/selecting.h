// Several entries at once: which they are, where they are, and what to call them.
#pragma once

#include "app/studio/editing/picking.h"

namespace cueline::studio {

/// All that can be selected.
std::vector<std::string> every_entry(const scene::Scene& scene);

/// The actors, props and cameras whose middles are seen in that box of pixels, and the rooms, crowds, levels
/// and strokes that are wholly in it.
std::vector<std::string> entries_in_box(const Sight& sight, const Eigen::AlignedBox2d& box);

struct EntryPick {
    std::string id;            ///< empty if nothing is there
    std::optional<Vec3> held;  ///< by which it can be dragged; none on the floor of a room or a level
};

/// What a click selects. A room can be held by the foot of a wall, once it is among those that are
/// `selected`. A stroke wins over a body behind it, unless `bodies_first`.
EntryPick pick_entry(const Sight& sight, const Vec2& pixel, const std::vector<std::string>& selected,
                     bool bodies_first);

/// On the floor plan, of where they start. Empty if none of them is an actor, a prop, a camera or an area.
scene::PlanBox bounds_of_entries(const scene::Scene& scene, const director::Performance& performance,
                                 const std::vector<std::string>& ids);

/// Such as "2 actors, 1 prop and 5 strokes".
std::string census_of(const scene::Scene& scene, const std::vector<std::string>& ids);

}  // namespace cueline::studio
