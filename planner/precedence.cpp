#include "planner/precedence.h"

#include <algorithm>
#include <ranges>

namespace cueline::planner {
namespace {

constexpr double tolerance = 1e-7;  // seconds; rounding must not make a cycle of length 0 look positive

}  // namespace

Precedence::Precedence(std::vector<double> earliest)
    : times_(std::move(earliest)), leaving_(times_.size()), pushed_by_(times_.size()) {}

Event Precedence::add_event() {
    times_.push_back(0);
    leaving_.emplace_back();
    pushed_by_.emplace_back();
    return times_.size() - 1;
}

/// There was no positive cycle before, so any that there is now passes through `added`.
bool Precedence::propagate(const Lag& added, std::vector<Change>& changes) {
    if (times_[added.from] + added.seconds <= times_[added.to] + tolerance) return true;
    std::vector<const Lag*> pending{&added};
    for (std::size_t next = 0; next < pending.size(); ++next) {
        const Lag& lag = *pending[next];
        const double time = times_[lag.from] + lag.seconds;
        if (time <= times_[lag.to] + tolerance) continue;
        pushed_by_[lag.to] = lag;
        if (lag.to == added.from) return false;
        changes.push_back({lag.to, times_[lag.to]});
        times_[lag.to] = time;
        for (const Lag& onward : leaving_[lag.to]) pending.push_back(&onward);
    }
    return true;
}

std::optional<std::vector<std::size_t>> Precedence::add(std::span<const Lag> lags) {
    std::vector<Change> changes;
    for (std::size_t i = 0; i < lags.size(); ++i) {
        if (propagate(lags[i], changes)) {
            leaving_[lags[i].from].push_back(lags[i]);
            continue;
        }
        std::vector<std::size_t> tags;
        Event event = lags[i].from;
        for (std::size_t walked = 0; walked < times_.size() && (walked == 0 || event != lags[i].from);
             ++walked) {
            if (pushed_by_[event].tag) tags.push_back(*pushed_by_[event].tag);
            event = pushed_by_[event].from;
        }
        std::ranges::sort(tags);
        tags.erase(std::unique(tags.begin(), tags.end()), tags.end());

        for (const Change& change : std::views::reverse(changes)) times_[change.event] = change.time;
        for (const Lag& lag : lags.first(i)) leaving_[lag.from].pop_back();
        return tags;
    }
    return std::nullopt;
}

}  // namespace cueline::planner
