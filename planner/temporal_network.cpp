#include "planner/temporal_network.h"

#include <algorithm>
#include <cmath>

#include "planner/strain.h"

namespace cueline::planner {
namespace {

std::optional<std::vector<std::size_t>> add_to(Precedence& order, const Tie& tie,
                                               std::optional<std::size_t> tag = {}) {
    const Lag both[] = {{tie.first, tie.second, tie.delay, tag}, {tie.second, tie.first, -tie.delay, tag}};
    return order.add({both, tie.exact ? 2U : 1U});
}

void add_limits(Precedence& order, const Stretch& stretch) {
    add_to(order, {stretch.from, stretch.to, stretch.least});
    if (std::isinf(stretch.reluctance)) add_to(order, {stretch.to, stretch.from, -stretch.greatest});
}

}  // namespace

void TemporalNetwork::add(const Stretch& stretch) {
    add_limits(hard_, stretch);
    stretches_.push_back(stretch);
}

std::optional<std::vector<std::size_t>> TemporalNetwork::add(const Tie& tie, std::optional<std::size_t> tag) {
    auto contradiction = add_to(hard_, tie, tag);
    if (!contradiction) ties_.push_back(tie);
    return contradiction;
}

bool TemporalNetwork::schedule(const std::vector<double>& durations, std::vector<double>& times) const {
    Precedence order(std::vector<double>(hard_.times().size(), 0));
    bool met = true;
    for (std::size_t i = 0; i < stretches_.size(); ++i) {
        const Stretch& each = stretches_[i];
        met &= !add_to(order, {each.from, each.to, durations[i], each.reluctance > 0});
    }
    for (const Tie& tie : ties_) met &= !add_to(order, tie);
    times = order.times();
    return met;
}

std::vector<double> TemporalNetwork::solve() const {
    std::vector<double> durations;
    for (const Stretch& stretch : stretches_) durations.push_back(stretch.natural);
    std::vector<double> times;
    if (schedule(durations, times)) return times;

    // The springs leave the hard limits a hair short of met, so push the times the rest of the way.
    relax(stretches_, ties_, times);
    Precedence exact(times);
    for (const Stretch& stretch : stretches_) add_limits(exact, stretch);
    for (const Tie& tie : ties_) add_to(exact, tie);

    for (std::size_t i = 0; i < stretches_.size(); ++i) {
        const Stretch& each = stretches_[i];
        durations[i] = exact.times()[each.to] - exact.times()[each.from];
        if (each.reluctance == 0) durations[i] = std::min(durations[i], each.natural);
    }
    // The ties are taken as they now stand, rounding and all, so that these durations are sure to fit them.
    TemporalNetwork settled = *this;
    for (Tie& tie : settled.ties_) {
        const double delay = exact.times()[tie.second] - exact.times()[tie.first];
        tie.delay = tie.exact ? delay : std::min(delay, tie.delay);
    }
    settled.schedule(durations, times);
    return times;
}

}  // namespace cueline::planner
