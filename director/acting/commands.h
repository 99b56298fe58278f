// A command becomes the same motions as strokes do, and goes the same way from there.
#pragma once

#include "director/acting/situation.h"
#include "director/performer.h"

namespace cueline::director {

/// A command that is being carried out, with what has been decided about it. It outlasts an interruption.
struct Charge {
    grammar::Command command;
    Improvisation origin;                        ///< what all its motions have in common
    std::optional<scene::Mark> destination;      ///< of a move that is measured from where it began
    std::optional<std::filesystem::path> sound;  ///< of what it says
    std::uint64_t seed = 0;
};

/// Rehearses it. Throws grammar::Objection, before anything has been changed, if the actor will not.
void carry_out(Blackboard& board, std::size_t actor, Charge& charge);

/// The limbs on which it could be laid over something else, if it is only a gesture.
std::optional<scene::Limbs> limbs_to_overlay(const Player& player, const grammar::Command& command);

/// Lays such a gesture over what is settled. Throws as carry_out() does.
void overlay(Blackboard& board, std::size_t actor, Charge& charge);

/// What the parts of carry_out() share.
class Assignment {
public:
    Assignment(Blackboard& board, std::size_t actor, Charge& charge)
        : board(board),
          actor(actor),
          charge(charge),
          command(charge.command),
          world(board),
          player(board.players[actor]) {}

    Blackboard& board;
    const std::size_t actor;
    Charge& charge;
    const grammar::Command& command;
    const Situation world;
    Player& player;

    std::optional<Entity> resolve(const std::optional<grammar::Referent>& referent) const;

    /// Throws grammar::Objection if the actor cannot do that, or has been told not to.
    void check(std::string_view action, std::optional<std::size_t> prop = {}) const;

    /// A new motion, from where the actor is. It ends on `target` if that is an actor or a prop.
    Improvisation draft(const std::string& action, std::optional<Entity> target = {}) const;
    Performer start(Improvisation draft) const { return {board, actor, board.improvise(std::move(draft))}; }

    /// A unit vector in the world.
    Vec3 way_of(grammar::Bearing bearing) const;
    double metres(double otherwise) const;
};

// Each returns whether the command was one of its own.
bool go_as_told(const Assignment& task);
bool handle_as_told(const Assignment& task);

}  // namespace cueline::director
