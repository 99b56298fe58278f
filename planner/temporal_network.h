// Events, the stretches of motion between them and the ties across them, solved for the least strain.
#pragma once

#include "planner/precedence.h"

namespace cueline::planner {

/// Seconds from one event to another. It is never shorter than `least`. Beyond `greatest` the actor waits.
struct Stretch {
    Event from = 0;
    Event to = 0;
    double natural = 0;
    double least = 0;
    double greatest = 0;
    /// How unwilling it is to wait, against others that could. 0 makes it a pause, which is as glad to be
    /// longer than `natural`; infinity makes `greatest` a hard limit.
    double reluctance = 1;
};

/// `second` comes `delay` seconds after `first`: exactly, or at least.
struct Tie {
    Event first = 0;
    Event second = 0;
    double delay = 0;
    bool exact = false;
};

class TemporalNetwork {
public:
    Event add_event() { return hard_.add_event(); }

    /// Stretches must form no cycle, and come before any tie.
    void add(const Stretch& stretch);

    /// Adds the tie and returns nothing; or, if no pace could meet it, leaves it out and returns the tags of
    /// the ties that it contradicts, its own included.
    std::optional<std::vector<std::size_t>> add(const Tie& tie, std::optional<std::size_t> tag);

    /// A time for each event, from 0. Every tie holds. Starting later is preferred to changing pace, and
    /// changing pace to waiting. All else being equal, everything is as early as it can be.
    std::vector<double> solve() const;

private:
    /// The earliest times at which each stretch lasts as given. Says whether every tie could be met.
    bool schedule(const std::vector<double>& durations, std::vector<double>& times) const;

    Precedence hard_;
    std::vector<Stretch> stretches_;
    std::vector<Tie> ties_;
};

}  // namespace cueline::planner
