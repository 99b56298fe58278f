// The world as words see it: what is where, and what a noun phrase stands for.
#pragma once

#include "director/blackboard.h"
#include "grammar/english/referents.h"

namespace cueline::director {

using grammar::Entity;

inline Entity actor_entity(std::size_t number) {
    return {Entity::Sort::actor, number};
}
inline Entity prop_entity(std::size_t number) {
    return {Entity::Sort::prop, number};
}

class Situation {
public:
    /// At a time in what is settled; or, with none, as all that has been rehearsed will leave it.
    explicit Situation(const Blackboard& board, std::optional<double> time = {})
        : board(board), time_(time) {}

    const Blackboard& board;

    Vec3 place_of(Entity entity) const;
    scene::PropPose pose_of(std::size_t prop) const {
        return time_ ? board.prop_at(prop, *time_) : board.world.props()[prop];
    }
    std::optional<std::size_t> holder_of(std::size_t prop) const;
    bool is_present(Entity entity) const;
    std::string name_of(Entity entity) const { return grammar::name_of(board.performance.stage, entity); }

    /// Every actor and prop that is present.
    std::vector<Entity> everything() const;

    /// The smallest that it is in.
    std::optional<std::size_t> room_of(Entity entity) const;

    /// Metres on the floor plan to the other's edge.
    double gap(Entity entity, Entity other) const;

    /// In a room, or on a prop.
    bool is_in(Entity entity, Entity where) const;
    bool is_near(Entity entity, Entity other) const {
        return is_in(entity, other) || gap(entity, other) < nearness;
    }
    bool has(Entity entity, const grammar::Quality& quality) const;

    /// The step that is under way. A gesture comes before what it is laid over.
    const Step* step_of(std::size_t actor) const;

    /// All that it could be, the nearest to the actor first.
    std::vector<Entity> matching(const grammar::Referent& referent, std::size_t actor) const;

    /// Throws grammar::Objection if there is none, or no telling which.
    Entity resolve(const grammar::Referent& referent, std::size_t actor) const;

    /// Of that subject, as `actor` understands it.
    bool holds(const grammar::Condition& condition, Entity subject, std::size_t actor) const;

    /// Whether the step is that deed, done to that if it is given.
    bool is_deed(const Step& step, std::string_view action,
                 const std::optional<grammar::Referent>& object) const;

    static constexpr double nearness = 1.2;  ///< metres

private:
    bool is_doing(std::size_t actor, const grammar::Condition& condition) const;

    std::optional<double> time_;
};

}  // namespace cueline::director
