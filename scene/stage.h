// The scene with its assets measured: plain data that the grammar and the planner read in place of rigs.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "scene/action_library.h"
#include "scene/appearance.h"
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
    /// For an extra: the one of their crowd who has its id and its name, and who leads it along a path.
    std::optional<ActorId> leader;
    /// For a prop that goes along a stroke by itself. It is cast as a crowd of one whom nobody sees, and so
    /// has figures, steps and cues as an actor has.
    std::optional<PropId> prop;
    Appearance appearance;         ///< which is not seen if they have a model
    PostureId posture = standing;  ///< in which they start

    std::vector<std::string> mesh_names;  ///< of their model, with those that the scene hides

    bool is_extra() const { return leader.has_value(); }

    /// What the sizes of the sketch language are multiplied by.
    double scale() const { return height / standard_height; }
    const Vec3& place_of(Part part, PostureId posture) const { return parts[posture][index(part)]; }
};

struct Stage {
    /// Scene::actors in their order, then the leader of each crowd that holds anybody, the props that go by
    /// themselves, and the other extras.
    std::vector<CastMember> cast;
    Set set;
    std::vector<std::shared_ptr<const Kind>> known_kinds;  ///< the built-in ones, whether or not it has any
    std::shared_ptr<const ActionLibrary> actions;

    const CastMember& operator[](ActorId actor) const { return cast[actor]; }
    const StagedProp& operator[](PropId prop) const { return set.props[prop]; }
    const Room& operator[](RoomId room) const { return set.rooms[room]; }
    const Action& operator[](ActionId action) const { return (*actions)[action]; }
    const Posture& operator[](PostureId posture) const { return (*actions)[posture]; }

    /// How many of the cast are Scene::actors.
    std::size_t actor_count() const {
        return std::size_t(std::ranges::partition_point(cast, std::not_fn(&CastMember::is_extra)) -
                           cast.begin());
    }

    /// The actors and the leaders: one for each entry of the scene that acts.
    std::span<const CastMember> billed() const {
        const auto is_billed = [&](const CastMember& each) {
            return !each.leader || &cast[*each.leader] == &each;
        };
        return {cast.begin(), std::ranges::partition_point(cast, is_billed)};
    }

    /// Who stands for that member of the cast: an actor themselves, or an extra's leader.
    ActorId billed_as(std::size_t member) const { return cast[member].leader.value_or(ActorId(member)); }

    auto actor_ids() const { return ids_between<ActorId>(0, cast.size()); }
    auto prop_ids() const { return ids_between<PropId>(0, set.props.size()); }
    auto room_ids() const { return ids_between<RoomId>(0, set.rooms.size()); }
};

}  // namespace cueline::scene
