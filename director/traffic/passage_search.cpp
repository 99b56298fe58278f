#include "director/traffic/passage_search.h"

#include <queue>

namespace cueline::director {
namespace {

// Costs.
constexpr double a_second_lost = 1.5;
constexpr double a_change_of_lane = 0.04;  // and four times that for two at once
constexpr double a_cell_a_lane_off = 0.012;
constexpr double keeping_left = 1.15;
constexpr double a_cell_gained =
    0.07;  // so that one who is far along does not think the whole way over again

constexpr int sharpest_change = 2;      // lanes in a cell
constexpr double out_of_hope = 2;       // seconds behind, at which nobody hurries
constexpr double hardly_sooner = 0.15;  // seconds
constexpr std::size_t most_steps = 150'000;

class PassageSearch {
public:
    PassageSearch(const Walker& walker, const Claims& claims, const Terms& terms)
        : walker_(walker),
          claims_(claims),
          terms_(terms),
          spots_(walker.cells.size() * (2 * terms.lanes + 1)) {}

    std::optional<RoughPassage> run() {
        const Spot start = spot(0, 0);
        const double time = terms_.due.front();
        if (start.first == start.end || intervals_[start.first].start > time) return std::nullopt;
        reach({.interval = start.first, .time = time});
        while (!open_.empty() && steps_.size() < most_steps) {
            const std::size_t number = open_.top().second;
            open_.pop();
            const Step step = steps_[number];
            Interval& interval = intervals_[step.interval];
            if (interval.left_at <= step.time + hardly_sooner) continue;
            interval.left_at = step.time;
            if (step.cell + 1 < walker_.cells.size()) {
                go_on(number);
                continue;
            }
            const double end = std::max(step.time + least_stay(step), terms_.open.back().start);
            if (end <= terms_.open.back().end + 1e-6 && interval.end >= std::max(end, terms_.rests_until))
                return passage_to(number, end);
        }
        return std::nullopt;
    }

private:
    struct Interval : Span {
        double soonest = HUGE_VAL;  ///< of the steps into it
        double cheapest = HUGE_VAL;
        double left_at = HUGE_VAL;  ///< the time of the last step that was gone on from
    };
    struct Spot {
        std::size_t first = 1;  ///< of its intervals
        std::size_t end = 0;

        bool is_known() const { return first <= end; }
    };
    struct Step {
        std::size_t cell = 0;
        int lane = 0;
        std::size_t interval = 0;
        double time = 0;  ///< at the gate before the cell
        double cost = 0;
        std::size_t before = 0;
    };

    Spot spot(std::size_t cell, int lane) {
        Spot& known = spots_[cell * (2 * terms_.lanes + 1) + terms_.lanes + lane];
        if (known.is_known()) return known;
        known.first = known.end = intervals_.size();
        const bool is_past = terms_.due[cell] < terms_.from;
        if (is_past ? lane != 0 : !walker_.has_floor(cell, lane)) return known;

        taken_.clear();
        double free = std::max(terms_.open[cell].start, terms_.due.front());
        if (!is_past)
            walker_.each_obstacle(claims_, cell, lane, terms_.margin_of_a_new_way(), free,
                                  [&](const Claim&, Span span) { taken_.push_back(span); });
        std::ranges::sort(taken_, {}, &Span::start);
        const double least = (terms_.due[cell + 1] - terms_.due[cell]) / terms_.hurry;
        for (const Span& span : taken_) {
            if (span.start >= free + least) intervals_.push_back({{free, span.start}});
            free = std::max(free, span.end);
        }
        if (free < HUGE_VAL) intervals_.push_back({{free, HUGE_VAL}});
        known.end = intervals_.size();
        return known;
    }

    double least_stay(const Step& step) const {
        const double lag = step.time - terms_.due[step.cell];
        return (terms_.due[step.cell + 1] - terms_.due[step.cell]) / (lag < out_of_hope ? terms_.hurry : 1);
    }

    void reach(const Step& step) {
        Interval& interval = intervals_[step.interval];
        if (step.cost >= interval.cheapest && step.time >= interval.soonest - hardly_sooner) return;
        interval.cheapest = std::min(interval.cheapest, step.cost);
        interval.soonest = std::min(interval.soonest, step.time);
        open_.emplace(a_cell_gained * double(step.cell) - step.cost, steps_.size());
        steps_.push_back(step);
    }

    void go_on(std::size_t number) {
        const Step step = steps_[number];
        const std::size_t cell = step.cell + 1;
        const Span gate{terms_.open[cell].start,
                        std::min(terms_.open[cell].end + 1e-6, intervals_[step.interval].end)};
        const Vec3 along = scene::level(walker_.cells[cell].place - walker_.cells[step.cell].place);
        for (int lane = std::max(step.lane - sharpest_change, -terms_.lanes);
             lane <= std::min(step.lane + sharpest_change, terms_.lanes); ++lane) {
            // On a bend the outer lanes are longer, and the inner ones may not lead on at all.
            const Vec3 way = scene::level(walker_.place(cell, lane) - walker_.place(step.cell, step.lane));
            const double stretch =
                lane == 0 && step.lane == 0 ? 1 : way.norm() / std::max(along.norm(), 1e-9);
            if (stretch > 2.2 || way.dot(along) < 0.3 * along.squaredNorm()) continue;
            const double soonest =
                std::max(step.time + least_stay(step) * std::max(1.0, stretch - 0.12), gate.start);
            if (soonest > gate.end) continue;
            const double cost = step.cost + (a_change_of_lane * std::pow(lane - step.lane, 2) +
                                             a_cell_a_lane_off * std::abs(lane)) *
                                                (lane > 0 ? keeping_left : 1);
            const Spot next = spot(cell, lane);
            for (std::size_t i = next.first; i < next.end && intervals_[i].start <= gate.end; ++i) {
                const double time = std::max(soonest, intervals_[i].start);
                if (walker_.cells[step.cell].keeps_going && time > soonest + 0.05) break;
                if (time < intervals_[i].end)
                    reach({cell, lane, i, time, cost + a_second_lost * (time - soonest), number});
            }
        }
    }

    RoughPassage passage_to(std::size_t number, double end) const {
        RoughPassage passage{{.times = {end}}};
        for (std::size_t left = walker_.cells.size(); left > 0; --left, number = steps_[number].before) {
            passage.lanes.push_back(steps_[number].lane);
            passage.times.push_back(steps_[number].time);
            passage.safe.push_back(static_cast<const Span&>(intervals_[steps_[number].interval]));
        }
        std::ranges::reverse(passage.lanes);
        std::ranges::reverse(passage.times);
        std::ranges::reverse(passage.safe);
        return passage;
    }

    const Walker& walker_;
    const Claims& claims_;
    const Terms& terms_;
    std::vector<Spot> spots_;
    std::vector<Interval> intervals_;
    std::vector<Span> taken_;
    std::vector<Step> steps_;
    std::priority_queue<std::pair<double, std::size_t>> open_;
};

}  // namespace

std::optional<RoughPassage> find_passage(const Walker& walker, const Claims& claims, const Terms& terms) {
    return PassageSearch(walker, claims, terms).run();
}

std::vector<Clash> clashes_of(const Walker& walker, const Claims& claims, const Passage& passage,
                              const Terms& terms) {
    std::vector<Clash> clashes;
    for (std::size_t cell = 0; cell < walker.cells.size(); ++cell) {
        const double from = passage.times[cell];
        const double until =
            std::max(passage.times[cell + 1], cell + 1 == walker.cells.size() ? terms.rests_until : 0);
        if (from < terms.from) continue;
        walker.each_obstacle(claims, cell, passage.lanes[cell], {terms.margin, terms.margin}, from,
                             [&](const Claim& claim, Span span) {
                                 // Whether bodies really meet is told by the middle of the cell.
                                 const double inset = terms.margin < 0 && span.end < HUGE_VAL
                                                          ? std::min(0.1, (until - from) / 3)
                                                          : 0;
                                 if (span.start < until - inset && span.end > from + inset)
                                     clashes.push_back({claim, std::max(span.start, from)});
                             });
    }
    return clashes;
}

}  // namespace cueline::director
