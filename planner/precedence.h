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
    struct Link {
        Lag lag;
        std::size_t next = 0;  ///< that leaves the same event
    };
    bool propagate(std::size_t added);

    static constexpr std::size_t none = -1;

    std::vector<double> times_;
    std::vector<Link> links_;
    std::vector<std::size_t> leaving_;    ///< for each event, the newest link from it
    std::vector<std::size_t> pushed_by_;  ///< and the one that last moved it

    // Only for the length of an add(), and kept so that it need not allocate.
    std::vector<Change> changes_;
    std::vector<std::size_t> pending_;
};

}  // namespace cueline::planner
