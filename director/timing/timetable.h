// The tasks of one batch as a temporal network, for one round of retiming.
#pragma once

#include <unordered_map>

#include "director/state/roster.h"
#include "director/state/schedule.h"
#include "planner/temporal_network.h"

namespace cueline::director {

/// For all that one duration is for (see ActionCall::timed_with), what its flexible phases are multiplied by.
using Pacing = std::unordered_map<const void*, double>;

/// How much of one task's fading is waited for before the next starts.
inline constexpr double share_of_release = 0.6;

class Timetable {
public:
    /// Solves the network.
    Timetable(const Setup& setup, const Roster& roster, const TaskGraph& graph, const Pacing& pacing,
              Schedule& schedule);

    /// Ends every flow in which an actor would have to wait. Returns whether there was one.
    bool stop_where_waiting();

    /// Gives the schedule its times, and its diagnostics for cues that do not hold.
    void write();

private:
    struct Piece {
        planner::Stretch stretch;
        double natural_from = 0;  ///< in the task's own time
        double natural_to = 0;
        motionlib::Wait wait = motionlib::Wait::never;
        bool ends_a_phase = false;
    };
    struct Entry {
        const Task* task = nullptr;
        std::vector<Piece> pieces;
        const Entry* flows_into = nullptr;

        planner::Event start() const { return pieces.front().stretch.from; }
        planner::Event end() const { return pieces.back().stretch.to; }

        /// The one that is nearest to that natural time.
        planner::Event event_at(double natural) const;
    };

    bool is_held_back_by_delay(const Task& task) const;
    void add_delay(const Entry& entry, const Entry* before, double free_at);
    void add_lane(ActorId actor);
    std::vector<double> cuts_in(const Task& task) const;
    Entry add_task(const Task& task, std::span<const motionlib::Phase> phases);
    void tie_together(const Entry& a, const Entry& b);
    void add_orderings();
    void add_cues();
    void write_cues();

    /// Seconds after an event. What is committed is so long after the origin.
    struct Instant {
        planner::Event event = 0;
        double offset = 0;
    };
    std::optional<Instant> instant_of(const grammar::Cue& cue, int end) const;
    std::optional<Instant> instant_of_moment(std::span<const StepId> steps, const std::string& name) const;
    planner::Event event_at(StepId step, double share) const;
    double waited(const Piece& piece) const;

    bool is_committed(StepId step) const { return step < graph_.committed.steps; }
    const std::vector<const Entry*>& entries_of(StepId step) const {
        return entries_of_[step - graph_.committed.steps];
    }

    const Setup& setup_;
    const Roster& roster_;
    const TaskGraph& graph_;
    const Pacing& pacing_;
    Schedule& schedule_;
    planner::TemporalNetwork network_;
    std::vector<Entry> entries_;  ///< each lane's together, in order; it has room for all from the start
    planner::Event origin_ = network_.add_event();
    std::vector<std::vector<const Entry*>> entries_of_;  ///< for each step of the batch
    std::vector<planner::Tie> releases_;                 ///< and delays
    std::vector<planner::Tie> soft_ties_;                ///< orderings that give way to cues
    struct TiedCue {
        std::size_t number = 0;
        std::array<Instant, 2> ends;
        std::vector<std::size_t> contradicts;  ///< if it is dropped, the cues of its cycle
    };
    std::vector<TiedCue> cues_;
    std::vector<double> times_;
};

}  // namespace cueline::director
