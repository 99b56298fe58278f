// The tasks of one batch as a temporal network, for one round of retiming.
#pragma once

#include <unordered_map>

#include "director/blackboard.h"
#include "planner/temporal_network.h"

namespace cueline::director {

/// For each stroke that has a `duration`, what its flexible phases are multiplied by to meet it.
using Pacing = std::unordered_map<const scene::Stroke*, double>;

/// How much of one task's fading is waited for before the next starts.
inline constexpr double share_of_release = 0.6;

/// The phases of each of a player's unsettled tasks: its skill's, or its own lap's of a journey.
std::vector<std::span<const motionlib::Phase>> phases_by_task(const Player& player);

class Timetable {
public:
    /// Solves the network.
    Timetable(Blackboard& board, const Pacing& pacing);

    /// Ends every flow in which an actor would have to wait. Returns whether there was one.
    bool stop_where_waiting();

    /// Gives the board its times, and its diagnostics for cues that contradict.
    void write();

private:
    struct Piece {
        planner::Stretch stretch;
        double natural_from = 0;  ///< in the task's own time
        double natural_to = 0;
        motionlib::Wait wait = motionlib::Wait::never;
    };
    struct Entry {
        Task* task = nullptr;
        std::vector<Piece> pieces;
        std::optional<planner::Event> flows_into;

        planner::Event start() const { return pieces.front().stretch.from; }
        planner::Event end() const { return pieces.back().stretch.to; }
    };

    double delay_of(const Task& task) const;
    void add_player(Player& player);
    Entry add_task(Task& task, std::span<const motionlib::Phase> phases);
    void add_orderings();
    void add_cues();
    void write_cues();

    /// Seconds after an event. What is already settled is so long after the origin.
    struct Instant {
        planner::Event event = 0;
        double offset = 0;
    };
    std::optional<Instant> instant_of(const grammar::Cue& cue, int end) const;
    planner::Event event_at(std::size_t step, double share) const;
    double waited(const Piece& piece) const;

    Blackboard& board_;
    const Pacing& pacing_;
    planner::TemporalNetwork network_;
    std::vector<Entry> entries_;  ///< each player's together, in order
    planner::Event origin_ = network_.add_event();
    std::vector<std::vector<std::size_t>> entries_of_;  ///< for each step of the batch
    std::vector<planner::Tie> releases_;                ///< and delays
    std::vector<planner::Tie> habits_;                  ///< orderings that give way to cues
    struct TiedCue {
        std::size_t number = 0;
        std::array<Instant, 2> ends;
        std::vector<std::size_t> contradicts;  ///< if it is dropped, the cues of its cycle
    };
    std::vector<TiedCue> cues_;
    std::vector<double> times_;
};

}  // namespace cueline::director
