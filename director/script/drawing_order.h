// In what order the drawing is staged. Each motion is staged whole, against the world that those before it
// have left.
#pragma once

#include <deque>
#include <set>

#include "director/state/show.h"

namespace cueline::director {

class DrawingOrder {
public:
    /// The motions that are `put_off` wait for an event, and are left out.
    DrawingOrder(const Show& show, Roster& roster, const std::vector<bool>& put_off);

    /// The actors' own motions, then errands, and then the turns of those who are walked up to. Each has to
    /// be staged before the next is asked for.
    std::optional<ActionCall> next_call();

private:
    ActorId actor_of(std::size_t motion) const {
        return ActorId(tree_.figures[tree_.motions[motion].figure].actor);
    }
    bool is_ready(ActorId actor) const;
    void note_staged(std::size_t motion);
    ActionCall next_motion();
    ActorId runner_of(std::size_t motion) const;
    std::optional<ActionCall> greeting_for(const grammar::Meeting& meeting);

    const Show& show_;
    Roster& roster_;
    const grammar::ParseTree& tree_;
    Table<ActorId, std::deque<std::size_t>> motions_;
    std::set<std::pair<double, ActorId>> waiting_;  ///< by when they are next free
    std::vector<std::vector<std::size_t>> cued_by_;
    std::vector<double> ends_;  ///< about when each motion ends, once it has been staged
    std::optional<std::size_t> last_;
    std::deque<std::size_t> errands_;
    std::size_t meetings_ = 0;       ///< that have been dealt with
    std::set<std::size_t> greeted_;  ///< figures
};

}  // namespace cueline::director
