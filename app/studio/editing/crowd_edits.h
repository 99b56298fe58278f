// Adding, picking and moving crowds.
#pragma once

#include "app/studio/editing/picking.h"

namespace cueline::studio {

/// The outline that a drag over the floor stands for: the loop that it draws, or else the rectangle between
/// its ends. None if that has too little room for one person, or is more than a scene may have.
std::vector<Vec2> crowd_outline_from(const std::vector<Vec3>& drag);

/// As many as are at their ease in that outline, and few enough to keep the studio quick.
std::uint64_t usual_count_for(const std::vector<Vec2>& outline);

/// The most that one crowd can have, with the others as they are. `id` may be no crowd's.
std::uint64_t extras_left_for(const scene::Scene& scene, std::string_view id);

/// Returns the new crowd's id. The scene has to have an extra left for it.
std::string add_crowd(scene::Scene& scene, std::vector<Vec2> outline, double elevation);

/// What is drawn for it goes along.
void move_crowd(scene::Scene& scene, const grammar::ParseTree& tree, std::size_t crowd, const Vec3& shift);

struct CrowdPick {
    std::size_t crowd = 0;  ///< into Scene::crowds
    Vec3 place;
};

/// The crowd of the nearest extra under the pixel, where they are at the playhead.
std::optional<CrowdPick> pick_extra(const Sight& sight, const Vec2& pixel);

/// The crowd whose floor is under the pixel.
std::optional<CrowdPick> pick_crowd_floor(const Sight& sight, const Vec2& pixel);

}  // namespace cueline::studio
