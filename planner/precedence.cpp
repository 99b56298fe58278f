#include "planner/precedence.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace cueline::planner {
namespace {

constexpr double tolerance = 1e-7;  // seconds; rounding must not make a cycle of length 0 look positive

}  // namespace

Precedence::Precedence(std::vector<double> earliest)
    : times_(std::move(earliest)), leaving_(times_.size(), none), pushed_by_(times_.size(), none) {}

Event Precedence::add_event() {
    times_.push_back(0);
    leaving_.push_back(none);
    pushed_by_.push_back(none);
    return times_.size() - 1;
}

/// There was no positive cycle before, so any that there is now passes through `added`.
bool Precedence::propagate(std::size_t added) {
    pending_.assign(1, added);
    for (std::size_t next = 0; next < pending_.size(); ++next) {
        const Lag& lag = links_[pending_[next]].lag;
        const double time = times_[lag.from] + lag.seconds;
        if (time <= times_[lag.to] + tolerance) continue;
        pushed_by_[lag.to] = pending_[next];
        if (lag.to == links_[added].lag.from) return false;
        changes_.push_back({lag.to, times_[lag.to]});
        times_[lag.to] = time;
        for (std::size_t link = leaving_[lag.to]; link != none; link = links_[link].next)
            pending_.push_back(link);
    }
    return true;
}

std::optional<std::vector<std::size_t>> Precedence::add(std::span<const Lag> lags) {
    const std::size_t known = links_.size();
    changes_.clear();
    for (const Lag& lag : lags) {
        links_.push_back({lag, std::exchange(leaving_[lag.from], links_.size())});
        if (propagate(links_.size() - 1)) continue;

        // Each event on the cycle has just been moved, by the link from the one before it.
        std::vector<std::size_t> tags;
        Event event = lag.from;
        for (std::size_t walked = 0; walked < times_.size() && (walked == 0 || event != lag.from); ++walked) {
            const Lag& cause = links_[pushed_by_[event]].lag;
            if (cause.tag) tags.push_back(*cause.tag);
            event = cause.from;
        }
        std::ranges::sort(tags);
        tags.erase(std::unique(tags.begin(), tags.end()), tags.end());

        for (const Change& change : std::views::reverse(changes_)) times_[change.event] = change.time;
        for (; links_.size() > known; links_.pop_back())
            leaving_[links_.back().lag.from] = links_.back().next;
        return tags;
    }
    return std::nullopt;
}

}  // namespace cueline::planner
