// Giving way. In order of priority, each journey takes a way through space and time that is clear of those
// before it, and of everybody and everything that cannot step aside.
#pragma once

#include <set>

#include "director/state/show.h"
#include "director/traffic/walker.h"

namespace cueline::director {

struct Advice {
    /// Whether the batch has to be timed and looked at again. If so, only `delays` count.
    bool is_unsettled = false;
    std::vector<Delay> delays;

    std::vector<Passing> passings;
    std::vector<std::pair<ActorId, double>>
        turned_back;  ///< who has to stop, and when, to find another route
};

/// What is known of a journey from one round to the next.
struct TripNotes {
    std::optional<Walker> walker;
    std::optional<std::size_t> bottleneck;
    std::vector<double> due;  ///< seconds from the start to each gate, before any giving way
    std::optional<Passage> passage;
    Passing passing;
    double start = 0;             ///< in the last round
    std::vector<double> asked;    ///< seconds for each lap, if it has needed more
    bool keeps_time = false;      ///< it cannot be given more
    int long_waits = 0;           ///< rounds in which it has had to wait much longer
    int put_off = 0;              ///< times
    std::set<TaskId> goes_after;  ///< trips that have found no way round it
    bool is_patient = false;      ///< it does not take its place until all who need to have passed there
};

class Traffic {
public:
    explicit Traffic(const Show& show) : show_(show) {}

    /// Looks at the batch as last timed. What is committed keeps its times, but may still swerve.
    Advice inspect();

    /// Once the show is over: all that could not be cleared, and has really come to pass.
    scene::Diagnostics collisions() const;

    /// The actor has come to stand where no batch has put them.
    void disturb(ActorId actor) { disturbed_.push_back(actor); }
    bool is_disturbed() const { return !disturbed_.empty(); }

    /// What lasts from round to round.
    struct Memory {
        int rounds = 0;
        std::map<TaskId, TripNotes> trips;
        std::map<TaskId, int> put_off;  ///< how often each other task has been
    };

private:
    const Show& show_;
    std::vector<ActorId> disturbed_;
    Memory memory_;

    struct Doubt {
        ActorId actor;
        ActorId other;
        std::optional<PropId> prop;  ///< that the other moves, if it is that which is met
        double time = 0;
    };
    std::vector<Doubt> doubts_;
    std::set<std::pair<ActorId, std::optional<TaskId>>>
        turned_back_;  ///< and by what; none is turned back twice
};

}  // namespace cueline::director
