#pragma once

#include "director/board/happenings.h"

namespace cueline::director {

/// Where a journey goes, as an onlooker would say it.
struct Heading {
    std::string way;                  ///< "into", "after", "away"; it may be empty
    std::optional<std::string> goal;  ///< the id of an actor, a prop or a room
};

Heading heading_of(const Performance& performance, const Happening& journey);

/// For a deed at a door: the room that it takes its actor into or out of, if any.
std::optional<Heading> passage_of(const Performance& performance, const Step& deed);

/// The smallest that the place is in.
std::optional<RoomId> room_round(const scene::Stage& stage, const Vec3& place);

}  // namespace cueline::director
