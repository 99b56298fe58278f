// From each crowd of a scene to its extras. The parser sees only one of them, the leader, so they are cast in
// two goes.
#pragma once

#include <map>

#include "director/load/setup.h"

namespace cueline::director {

/// The files of crowd_actions/, by name.
std::map<std::string_view, std::string_view> crowd_action_files();

/// What the colours of a crowd are shades of, unless it has its own.
inline constexpr scene::Color default_crowd_color{0x7d, 0x8a, 0xa0};

/// Before parsing: adds a leader to the cast for each crowd that has room for anybody.
void cast_leaders(Setup& setup);

/// After parsing: gives every extra a place, a look and their share of what was drawn for the crowd.
void cast_extras(Setup& setup);

}  // namespace cueline::director
