#include "director/traffic/passage_easing.h"

#include <utility>

namespace cueline::director {
namespace {

// Seconds.
constexpr double shortest_stop = 0.8;
constexpr double foresight = 5;   // for which people slow down so as not to have to stop
constexpr double braking = 0.45;  // from the gate of a cell to standing in it

constexpr double most_slowing = 0.5;       // of the time that a stretch takes
constexpr std::size_t shortest_move = 5;   // cells; in a queue, people wait until it is worth moving up
constexpr std::size_t longest_curve = 12;  // cells before and after what is gone round
constexpr int rounds_of_smoothing = 36;

class Pacer {
public:
    Pacer(const Walker& walker, const Terms& terms, RoughPassage& passage)
        : walker_(walker),
          due_(terms.due),
          times_(passage.times),
          latest_(times_),
          count_(walker.cells.size()) {
        for (std::size_t cell = 0; cell < count_; ++cell)
            stays_.push_back(std::min(times_[cell + 1] - times_[cell], due_[cell + 1] - due_[cell]));
        for (std::size_t gate = count_ - 1; gate > 0; --gate) {
            if (ends_a_lap(gate)) continue;
            const double closes = std::min(
                {passage.safe[gate - 1].end, terms.open[gate].end, latest_[gate + 1] - stays_[gate]});
            latest_[gate] = std::max(times_[gate], closes);
        }
    }

    std::vector<motionlib::Clock::Knot> run() {
        gather_waits();
        std::size_t from = 0;
        for (std::size_t cell = 0; cell < count_; ++cell) {
            const double room = most_slowing * std::min(due_[cell] - due_[from], foresight);
            const double slack = cell == 0 ? 0 : latest_[cell] - times_[cell];
            if (wait_in(cell) <=
                std::max(cell == 0 ? 0.1 : shortest_stop, std::min(room, slack + shortest_stop)))
                continue;
            pull_tight(from, cell);
            stops_.push_back(cell);
            from = cell + 1;
        }
        pull_tight(from, count_);
        return knots();
    }

private:
    bool ends_a_lap(std::size_t gate) const { return std::ranges::binary_search(walker_.lap_ends, gate); }
    double wait_in(std::size_t cell) const { return times_[cell + 1] - times_[cell] - stays_[cell]; }

    /// One who has to wait, or has not yet set off, also waits there for what is just ahead.
    void gather_waits() {
        for (std::size_t cell = 0; cell + 1 < count_; ++cell) {
            const double ready = times_[cell] + stays_[cell];
            times_[cell + 1] = std::max(times_[cell + 1], ready);
            if ((cell > 0 && times_[cell + 1] < ready + 0.2) || walker_.cells[cell].keeps_going) continue;
            double leaves = ready;
            double walked = 0;
            for (std::size_t gate = cell + 1; gate <= std::min(cell + shortest_move, count_); ++gate) {
                leaves = std::max(leaves, times_[gate] - walked);
                walked += gate < count_ ? stays_[gate] : 0;
            }
            times_[cell + 1] = std::max(times_[cell + 1], std::min(leaves, latest_[cell + 1]));
        }
    }

    /// The most even pace between two gates that is neither too soon nor too late at any other.
    void pull_tight(std::size_t from, std::size_t to) {
        const auto even = [&](std::size_t gate) {
            return std::lerp(times_[from], times_[to], scene::ramp(due_[gate], due_[from], due_[to]));
        };
        std::size_t worst = from;
        double most = 1e-6;
        for (std::size_t gate = from + 1; gate < to; ++gate) {
            const double miss = std::max(times_[gate] - even(gate), even(gate) - latest_[gate]);
            if (miss > most) std::tie(most, worst) = std::pair(miss, gate);
        }
        if (worst == from) {
            for (std::size_t gate = from + 1; gate < to; ++gate) times_[gate] = even(gate);
            return;
        }
        times_[worst] = std::clamp(even(worst), times_[worst], std::max(times_[worst], latest_[worst]));
        pull_tight(from, worst);
        pull_tight(worst, to);
    }

    /// The gates next to a stop are left out, so that the clock has room to slow down and to speed up.
    std::vector<motionlib::Clock::Knot> knots() const {
        std::vector<motionlib::Clock::Knot> knots;
        for (std::size_t gate = 0; gate <= count_; ++gate) {
            const auto stop = std::ranges::lower_bound(stops_, gate - std::min<std::size_t>(gate, 2));
            const bool is_by_a_stop =
                stop != stops_.end() && *stop <= gate + 1 && *stop > 0 && *stop + 1 < count_;
            if (gate == 0 || ends_a_lap(gate) || (gate % 2 == 1 && !is_by_a_stop))
                knots.push_back({times_[gate], walker_.gates[gate]});
            if (!std::ranges::binary_search(stops_, gate)) continue;
            const bool is_an_end = gate == 0 || gate + 1 == count_;
            const double margin =
                is_an_end ? stays_[gate] : std::min(braking, 0.4 * (times_[gate + 1] - times_[gate]));
            if (gate > 0) knots.push_back({times_[gate] + margin, walker_.cells[gate].natural});
            if (gate + 1 < count_) knots.push_back({times_[gate + 1] - margin, walker_.cells[gate].natural});
        }
        return knots;
    }

    const Walker& walker_;
    const std::vector<double>& due_;
    std::vector<double>& times_;  ///< which are the soonest, until they are pulled tight
    std::vector<double> latest_;
    std::size_t count_;
    std::vector<double> stays_;  ///< in each cell, without waiting
    std::vector<std::size_t> stops_;
};

/// The least and the greatest lane that a cell could be passed in, at the same time and with nothing between.
std::pair<double, double> leeway_in(const Walker& walker, const Claims& claims, const Terms& terms,
                                    const Passage& passage, std::size_t cell) {
    const std::size_t first = cell - std::min(cell, longest_curve);
    const auto [least, most] = std::ranges::minmax(
        std::span(passage.lanes)
            .subspan(first, std::min(cell + longest_curve + 1, passage.lanes.size()) - first));
    const auto is_free = [&](int lane) {
        const Span stay{passage.times[cell], passage.times[cell + 1]};
        bool is_met = stay.start < terms.from || !walker.has_floor(cell, lane);
        walker.each_obstacle(
            claims, cell, lane, terms.margin_of_a_new_way(), stay.start,
            [&](const Claim&, Span span) { is_met |= span.start < stay.end && span.end > stay.start; });
        return !is_met;
    };
    int low = int(passage.lanes[cell]);
    int high = low;
    while (low > least && is_free(low - 1)) --low;
    while (high < most && is_free(high + 1)) ++high;
    return {low, high};
}

}  // namespace

std::vector<motionlib::Clock::Knot> ease_pace(const Walker& walker, const Terms& terms,
                                              RoughPassage& passage) {
    return Pacer(walker, terms, passage).run();
}

motionlib::Swerve ease_curve(const Walker& walker, const Claims& claims, const Terms& terms,
                             const motionlib::Swerve& before, Passage& passage) {
    std::vector<double>& lanes = passage.lanes;
    if (std::ranges::all_of(lanes, [](double lane) { return lane == 0; })) return before;
    std::vector<std::pair<double, double>> leeways;
    for (std::size_t cell = 0; cell < lanes.size(); ++cell)
        leeways.push_back(leeway_in(walker, claims, terms, passage, cell));
    for (int round = 0; round < rounds_of_smoothing; ++round) {
        double previous = lanes.front();
        for (std::size_t i = 1; i + 1 < lanes.size(); ++i) {
            const double blurred = (std::exchange(previous, lanes[i]) + lanes[i] + lanes[i + 1]) / 3;
            lanes[i] = std::clamp(blurred, leeways[i].first, leeways[i].second);
        }
    }

    motionlib::Swerve swerve;
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        const Walker::Cell& cell = walker.cells[i];
        const bool is_an_end = i == 0 || i + 1 == lanes.size();
        const double turn =
            is_an_end ? 0 : std::atan2((lanes[i + 1] - lanes[i - 1]) * lane_width, 2 * cell_length);
        const scene::Mark old = before.at(cell.natural);
        swerve.keys.push_back(
            {cell.natural, {old.at + lanes[i] * lane_width * cell.left, old.facing + turn}});
    }
    return swerve;
}

}  // namespace cueline::director
