// What each actor has yet to do, by priority, and whose turn it is.
#pragma once

#include <deque>

#include "director/script/duties.h"
#include "director/state/log.h"

namespace cueline::director {

/// Has an actor stop at a time, and says which steps that took back.
using RollBack = std::function<std::vector<Undone>(ActorId, double time)>;

/// A standing order that is in force.
struct Watch {
    ActorId actor;
    grammar::StandingOrder order;
    Origin origin;
    std::vector<Entity> true_of;  ///< when last looked at
};

class Agenda {
public:
    Agenda(const Show& show, Roster& roster, Log& log, RollBack roll_back);

    Duties duties;
    std::vector<Watch> watches;
    std::vector<Outcome> outcomes;  ///< one for each direction

    /// To be done after all else that the actors have. With `at_once`, it need not wait for the batch to be
    /// committed.
    void append(std::vector<Request> requests, bool at_once);

    /// To be done now, unless an actor is at something more pressing. Everything must be committed.
    void insert(std::vector<Request> requests);

    /// What the actor was to do from then on is taken back, and taken up again when they are free.
    void suspend(ActorId actor, double time);

    /// A ban or a standing order comes into force.
    void adopt(const Request& request);

    /// The actor goes out of the scene now, and the log is told what they had yet to do.
    void send_off(ActorId actor);

    /// To be done once the actor has been told to enter, and has.
    void follow_the_entrance(ActorId actor, std::vector<Request> requests) {
        queues_[actor].after_entering = std::move(requests);
    }

    /// For one who is out of the scene. They come on if they have been told to enter, and are heard if they
    /// have a line off screen. All else is dropped.
    void call_from_the_wings(ActorId actor);

    /// When what such an actor waits for is over. It is never, while that has yet to be staged.
    double cue_in_the_wings(ActorId actor) const;

    /// The next call of this batch. With `only_inserted`, those who are merely free do not go on. What came
    /// of it has to be heard before another is asked for.
    std::optional<ActionCall> next_call(bool only_inserted);
    void hear(const Staged& staged);

    /// Once the batch has been committed.
    void close_batch();

    bool has_work(ActorId actor) const { return !queues_[actor].pending.empty(); }
    bool is_free(ActorId actor) const;
    bool has_work_for(const std::string& id) const;

    /// Null unless all that the actor is doing, and has yet to do, is their role's.
    const Duty* duty_of(ActorId actor) const;

private:
    struct Entry : Request {
        bool is_pending = true;
        std::optional<TaskId> last_task;
    };
    struct Queue {
        std::deque<RequestId> pending;
        std::vector<Request> after_entering;
        std::optional<RequestId> doing;
        bool goes_on = false;  ///< in this batch, though the actor is not free
    };

    Priority priority_of(const Queue& queue) const {
        return queue.doing ? requests_[*queue.doing].priority : Priority::script;
    }
    std::vector<RequestId> enrol(std::vector<Request> requests);
    RequestId request_for_motion(const ActionCall& call, const Undone& undone);

    void cancel_work_of(ActorId actor);
    void drop_work_of(ActorId actor);
    void clear_the_way(const grammar::Command& command, ActorId actor);
    bool is_laid_over(const Request& request) const;
    bool is_ready(ActorId actor) const;
    std::optional<RequestId> take_next(bool only_inserted);
    bool take_apart(const Request& request);
    std::optional<ActionCall> call_for(Entry& request);
    std::optional<TaskId> task_before(const Entry& request) const;
    bool is_waiting(const Request& request) const {
        return request.follows && requests_[*request.follows].is_pending;
    }
    void finish(Entry& request, const Staged& staged);

    const Show& show_;
    Roster& roster_;
    Log& log_;
    RollBack roll_back_;
    std::deque<Entry> requests_;
    Table<ActorId, Queue> queues_;
    std::map<std::size_t, RequestId> request_of_motion_;
    std::deque<RequestId> overlaid_;    ///< to be laid over what is under way
    std::optional<RequestId> current_;  ///< whose call is being staged
    bool current_is_overlaid_ = false;
    std::optional<ActionCall> making_way_;  ///< for one who has been left where they may not stand
    std::vector<ActorId> leaving_;          ///< at the end of this batch
};

}  // namespace cueline::director
