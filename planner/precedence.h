// Constraints of the form "this event is at least so long after that one", with the earliest times that
// meet them kept up to date as each is added.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace cueline::planner {

using Event = std::size_t;

struct Lag {
    Event from = 0;
    Event to = 0;
    double seconds = 0;              ///< the least; negative lets `to` come that much earlier
    std::optional<std::size_t> tag;  ///< by which it is named in a contradiction
};

class Precedence {
public:
    /// No event is ever earlier than its time here.
    explicit Precedence(std::vector<double> earliest = {});

    Event add_event();

    /// Adds all of `lags`, and returns nothing. If they contradict what is there, it adds none of them, and
    /// returns the tags on a cycle that cannot be met.
    std::optional<std::vector<std::size_t>> add(std::span<const Lag> lags);

    const std::vector<double>& times() const { return times_; }

private:
    struct Change {
        Event event;
        double time;
    };
    bool propagate(const Lag& added, std::vector<Change>& changes);

    std::vector<double> times_;
    std::vector<std::vector<Lag>> leaving_;
    std::vector<Lag> pushed_by_;  ///< the lag that last moved each event
};

}  // namespace cueline::planner
