// The world as words see it: what is where, and what a noun phrase stands for.
#pragma once

#include "director/state/show.h"
#include "grammar/english/referents.h"

namespace cueline::director {

using grammar::entity_of;

class Situation {
public:
    enum class View : std::uint8_t {
        now,      ///< as things are when this batch is decided on
        planned,  ///< as all that has been staged will leave them
        /// As they will be once the duties that are under way are done, so that two actors never go for one
        /// thing. What a stroke or a direction is yet to bring about is not foreseen.
        after_duties,
    };

    explicit Situation(const Show& show, View view = View::planned) : show_(show), view_(view) {}

    Vec3 place_of(Entity entity) const;
    scene::PropPose pose_of(PropId prop) const;
    std::optional<ActorId> holder_of(Entity entity) const;
    bool is_present(Entity entity) const;
    std::string name_of(Entity entity) const { return grammar::name_of(show_.stage(), entity); }

    /// Every actor and prop that is present, but for extras.
    std::vector<Entity> everything() const;

    /// The smallest that it is in.
    std::optional<RoomId> room_of(Entity entity) const;

    /// Metres on the floor plan to the other's edge.
    double gap(Entity entity, Entity other) const;

    /// In a room, or on a prop.
    bool is_in(Entity entity, Entity where) const;
    bool is_near(Entity entity, Entity other) const {
        return is_in(entity, other) || gap(entity, other) < nearness;
    }
    bool has(Entity entity, const grammar::Quality& quality) const;

    /// The step that is under way. A gesture comes before what it is laid over.
    const Step* step_of(ActorId actor) const;

    /// All that it could be, the nearest to the actor first.
    std::vector<Entity> matching(const grammar::Referent& referent, ActorId actor) const;

    /// Throws grammar::Objection if there is none, or no telling which.
    Entity resolve(const grammar::Referent& referent, ActorId actor) const;

    /// Of that subject, as `actor` understands it.
    bool holds(const grammar::Condition& condition, Entity subject, ActorId actor) const;

    /// Whether the step is that deed, done to that if it is given.
    bool is_deed(const Step& step, std::string_view action,
                 const std::optional<grammar::Referent>& object) const;

    static constexpr double nearness = 1.2;  ///< metres

private:
    bool sees_it_now(Entity entity) const;
    bool is_doing(ActorId actor, const grammar::Condition& condition) const;

    const Show& show_;
    View view_;
};

/// The point of the floor that is under the hips at that time, as last baked.
Vec3 place_at(const Tracks& tracks, ActorId actor, double time);

}  // namespace cueline::director
