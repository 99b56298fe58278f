// The ids that every stage speaks in.
#pragma once

#include <fmt/format.h>

#include "scene/geometry.h"
#include "scene/ids.h"

namespace cueline::director {

using scene::ActionId;
using scene::ActorId;
using scene::PostureId;
using scene::PropId;
using scene::RoomId;
using scene::Table;
using scene::Vec3;

}  // namespace cueline::director

/// An id is written as its number.
template <class Tag>
struct fmt::formatter<cueline::scene::Id<Tag>> : fmt::formatter<std::size_t> {};
