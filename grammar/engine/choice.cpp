// Branch and bound over the pieces in order, cheapest option first.
#include "grammar/engine/choice.h"

#include <algorithm>
#include <cmath>

namespace cueline::grammar {
namespace {

constexpr int work_budget = 20'000;
constexpr double same_cost = 1e-10;

class Search {
public:
    Search(const std::vector<Option>& options, const std::vector<double>& unread_costs)
        : unread_costs_(unread_costs),
          starting_at_(unread_costs.size()),
          least_share_(unread_costs),
          covered_(unread_costs.size(), false) {
        for (const Option& option : options) {
            starting_at_[option.reading->cover.front()].push_back(option);
            for (const int piece : option.reading->cover) {
                least_share_[piece] = std::min(least_share_[piece], share(option));
            }
        }
        // Rounding keeps a tie in the order of derivation, however the scene is turned.
        for (auto& each : starting_at_) {
            std::ranges::stable_sort(each, {},
                                     [](const Option& o) { return std::round(share(o) / same_cost); });
        }
    }

    /// `excess` is the cost so far, less the least that the pieces so far could have cost.
    void from(std::size_t piece, double excess) {
        while (piece < covered_.size() && covered_[piece]) ++piece;
        if (excess >= least_excess_ - same_cost || (++work_ > work_budget && std::isfinite(least_excess_)))
            return;
        if (piece == covered_.size()) {
            least_excess_ = excess;
            best = chosen_;
            return;
        }
        for (const Option& option : starting_at_[piece]) {
            if (!possible(*option.reading)) continue;
            double extra = option.cost;
            for (const int each : option.reading->cover) {
                covered_[each] = true;
                extra -= least_share_[each];
            }
            chosen_.push_back(option.reading);
            from(piece + 1, excess + extra);
            chosen_.pop_back();
            for (const int each : option.reading->cover) covered_[each] = false;
        }
        from(piece + 1, excess + unread_costs_[piece] - least_share_[piece]);
    }

    std::vector<const Symbol*> best;

private:
    static double share(const Option& option) { return option.cost / double(option.reading->cover.size()); }

    bool possible(const Symbol& reading) const {
        return std::ranges::none_of(reading.cover, [&](int piece) { return covered_[piece]; }) &&
               std::ranges::all_of(reading.presupposes, [&](const Symbol* context) {
                   return std::ranges::count(chosen_, context, &Symbol::makes) > 0;
               });
    }

    const std::vector<double>& unread_costs_;
    std::vector<std::vector<Option>> starting_at_;
    std::vector<double> least_share_;
    std::vector<bool> covered_;
    std::vector<const Symbol*> chosen_;
    double least_excess_ = HUGE_VAL;
    int work_ = 0;
};

}  // namespace

std::vector<const Symbol*> choose(const std::vector<Option>& options,
                                  const std::vector<double>& unread_costs) {
    Search search(options, unread_costs);
    search.from(0, 0);
    return search.best;
}

}  // namespace cueline::grammar
