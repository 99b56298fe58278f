// The instruction source of the blackboard: it expands a motion into tasks, and calls the planner when what
// the motion presupposes does not hold.
#pragma once

#include "director/performer.h"

namespace cueline::director {

/// Performs a motion, and those after it in the tree that ride on it. A path that was interrupted is taken up
/// at the share that is `done`.
void instruct(Blackboard& board, std::size_t actor, std::size_t motion, double done = 0);

/// A path, with its riders. Returns the first of them that is still to be done.
std::size_t follow_path(Performer& who, std::size_t end_of_riders, double done);

/// Whether a gesture can be laid over a step on these limbs.
bool can_ride(const grammar::Motion& motion, scene::Limbs busy);

/// A motion that is bound to a gesture. With `rides`, the journey goes on beneath it.
void gesture(Performer& who, bool rides);

/// A motion that does not travel. With `rides`, the journey goes on beneath it.
void act_on_the_spot(Performer who, bool rides);

}  // namespace cueline::director
