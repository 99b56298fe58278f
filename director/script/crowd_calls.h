// The calls of the extras. A leader's motions are staged with the rest of the drawing, where cues and delays
// settle their times. The others then take their times from the leader's.
#pragma once

#include <deque>

#include "director/script/pastimes.h"

namespace cueline::director {

/// One batch, which is for the whole of the take.
class CrowdCalls {
public:
    /// For the crowds that something is drawn for: their pastimes until that starts, and then what it says.
    static CrowdCalls following_their_leaders(const Show& show);

    /// For the other crowds: their pastimes until that time.
    static CrowdCalls passing_the_time(const Show& show, double until);

    /// None when the batch has no more. Each has to be staged before the next is asked for.
    std::optional<ActionCall> next_call();

    /// Whether the last call was drawn. If one that was not cannot be done, there is nothing for the user to
    /// mend.
    bool is_drawn() const { return is_drawn_; }

private:
    /// A task, and when it ends. A call is held until a time by being put so long after such a task.
    struct Landmark {
        TaskId task;
        double time = 0;
    };

    explicit CrowdCalls(const Show& show) : show_(show), landmarks_(show.stage().cast.size()) {}

    void plan_pastimes(bool of_those_drawn_for, double until);
    ActionCall pause_of(ActorId actor) const;
    ActionCall call_for(const Doing& doing) const;
    ActionCall call_for(const CastCrowd::Following& following);

    const Show& show_;
    std::deque<Doing> doings_;
    std::deque<CastCrowd::Following> followings_;
    Table<ActorId, std::optional<Landmark>> landmarks_;  ///< each extra's first pause
    std::optional<ActorId> to_pause_;                    ///< who has just strolled
    std::map<std::size_t, double> paces_;                ///< of the leaders, by motion
    bool is_drawn_ = false;
};

}  // namespace cueline::director
