// The scene with its assets measured: plain data that the grammar and the planner read in place of rigs.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "scene/action_library.h"
#include "scene/set.h"

namespace cueline::scene {

/// Where each Part rests, in metres, in the frame of the mark that the actor is on.
using PartPlaces = std::array<Vec3, count_of<Part>>;

struct CastMember {
    std::string id;
    std::string name;                       ///< for labels and messages
    std::vector<std::string> descriptions;  ///< what else they answer to: roles and traits
    Color color;
    Mark mark;  ///< where the actor starts
    double height = standard_height;
    double arm_length = 0;  ///< metres from shoulder to wrist
    double bulk = 0;        ///< metres by which a large head or belly sticks out farther than a person's
    std::vector<PartPlaces> parts;  ///< for each posture

    /// What the sizes of the sketch language are multiplied by.
    double scale() const { return height / standard_height; }
    const Vec3& place_of(Part part, PostureId posture) const { return parts[posture][index(part)]; }
};

struct Stage {
    std::vector<CastMember> cast;  ///< in the order of Scene::actors
    Set set;
    std::vector<std::shared_ptr<const Kind>> known_kinds;  ///< the built-in ones, whether or not it has any
    std::shared_ptr<const ActionLibrary> actions;

    const CastMember& operator[](ActorId actor) const { return cast[actor]; }
    const StagedProp& operator[](PropId prop) const { return set.props[prop]; }
    const Room& operator[](RoomId room) const { return set.rooms[room]; }
    const Action& operator[](ActionId action) const { return (*actions)[action]; }
    const Posture& operator[](PostureId posture) const { return (*actions)[posture]; }

    auto actor_ids() const { return ids_between<ActorId>(0, cast.size()); }
    auto prop_ids() const { return ids_between<PropId>(0, set.props.size()); }
    auto room_ids() const { return ids_between<RoomId>(0, set.rooms.size()); }
};

}  // namespace cueline::scene
