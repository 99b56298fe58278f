// Says what is asked next. It keeps the clock: it gives each direction and stroke at its moment, watches for
// what standing orders wait for, and has actors with nothing else to do play their roles.
#pragma once

#include "director/script/agenda.h"
#include "director/script/crowd_calls.h"
#include "director/script/drawing_order.h"
#include "director/script/interludes.h"
#include "director/timing/anchors.h"

namespace cueline::director {

class Script {
public:
    Script(const Show& show, Roster& roster, Log& log, RollBack roll_back);

    /// Goes on to the next thing that is decided, which may be at a later moment. The batch before must have
    /// been committed. False when the show is over.
    bool next_batch();

    /// None when the batch has no more. What came of each has to be heard before the next is asked for.
    std::optional<ActionCall> next_call();
    void hear(const Staged& staged);

    /// The actor stops at that time, and then goes on by whatever way there is. Everything must be committed.
    void turn_back(ActorId actor, double time) { agenda_.suspend(actor, time); }

    /// Seconds for which roles are played, and for which crowds pass the time.
    double duration() const { return duration_; }

    /// Once the show is over.
    std::vector<Outcome> outcomes() const;

private:
    /// What is looked for at each moment, in this order.
    enum class Step : std::uint8_t {
        opening,
        crowd_paths,
        events,
        standing_orders,
        duties,
        clock,
        pastimes,
        over
    };

    struct Event {
        scene::Moment moment;
        std::string about;  ///< an id
        std::function<void()> happen;
    };

    std::vector<bool> list_events();
    void hear_direction(std::size_t number);
    void open();
    bool is_in_the_wings(ActorId actor) const;
    void give(std::vector<Request> requests);
    Timeline timeline() const;
    std::optional<Span> span_of(std::size_t direction) const;
    double all_quiet() const;
    bool give_next_event();
    void watch();
    bool may_change_duty(ActorId actor) const;
    bool give_next_duty();
    double next_moment() const;
    void close();
    bool has_crowds(bool that_are_drawn_for) const;
    void start_pastimes();

    const Show& show_;
    const scene::Scene& scene_;
    Roster& roster_;
    Log& log_;
    Agenda agenda_;
    std::optional<DrawingOrder> drawing_;  ///< during the first batch
    Interludes interludes_;
    std::optional<ActionCall> next_drawn_;  ///< while its interludes are staged
    std::vector<Request> after_the_drawing_;
    std::optional<CrowdCalls> crowds_;  ///< during a batch of theirs
    Step step_ = Step::opening;
    bool only_inserted_ = false;                ///< in this batch
    std::vector<Event> events_;                 ///< that have not yet happened
    std::deque<std::vector<Request>> set_off_;  ///< by standing orders, at this moment
    std::size_t next_thinker_ = 0;  ///< the actor whose turn it is to look for a duty, at this moment
    Table<ActorId, double> thinks_at_;
    double duration_ = 0;
    double last_event_ = 0;
    double curtain_ = 0;  ///< when standing orders lapse
};

}  // namespace cueline::director
