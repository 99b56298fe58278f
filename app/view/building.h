// The floors, walls and ceilings of a set, as they are seen and as they keep light out.
#pragma once

#include "scene/interiors.h"

namespace cueline::view {

/// What is lit as the inside of each room is, and what is out of doors.
using MeshesByRoom = std::map<std::optional<std::size_t>, scene::Meshes>;

/// Through a scene's camera: all the walls but those that are `struck`, and the ceilings. A ceiling has only
/// an underside, so a camera that is above it sees in.
MeshesByRoom solid_building(const scene::Set& set, const scene::Interiors& interiors,
                            const std::vector<bool>& struck);

/// For any other view. Walls are see-through above a solid skirting, so that the action is never hidden.
MeshesByRoom open_building(const scene::Set& set, const scene::Interiors& interiors);

/// Every wall, ceiling and upper floor, to cast shadows.
scene::Meshes shell_of(const scene::Set& set);

/// For each room, the way out through the wall that has most window, if any has.
std::vector<std::optional<scene::Vec3>> outlooks_of(const scene::Set& set, const scene::Interiors& interiors);

}  // namespace cueline::view
