// Takes back what has been settled and has not yet happened.
#pragma once

#include "director/blackboard.h"

namespace cueline::director {

/// A step that was taken back, or broken off.
struct Undone {
    std::size_t step = 0;
    double done = 0;  ///< the share of its curve that was covered
};

/// The actor stops as soon after `time` as a person could: in mid-walk within a stride, and otherwise when
/// the step under way is over. Whatever of anyone else's depends on what they no longer do goes too, and the
/// world is put back as it then is. Everything must be settled. The result is in the order of rehearsal.
std::vector<Undone> interrupt(Blackboard& board, std::size_t actor, double time);

}  // namespace cueline::director
