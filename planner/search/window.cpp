// A* through a window. It looks at no way that is dearer than the plan's own.
#include "planner/search/window.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <queue>
#include <tuple>

#include "planner/search/row_set.h"

namespace cueline::planner {
namespace {

constexpr int any_fact = Window::most_facts;

template <class Visit>
void each_bit(std::uint64_t bits, Visit visit) {
    for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

/// What it costs at least to put each fact right. A move's cost is shared among the facts that it puts right.
std::array<double, Window::most_facts> prices_of(const Window& window) {
    std::array<double, Window::most_facts> prices;
    prices.fill(HUGE_VAL);
    for (const Window::Move& move : window.moves) {
        std::uint64_t mended = 0;
        for (const Window::Change& change : move.changes) {
            mended |= ((change.adds & window.end) | (change.deletes & ~window.end)) & window.needed;
        }
        each_bit(mended,
                 [&](int bit) { prices[bit] = std::min(prices[bit], move.cost / std::popcount(mended)); });
    }
    return prices;
}

/// Each move is listed under the rarest fact that it needs, or under any_fact if it needs none.
std::array<std::vector<const Window::Move*>, any_fact + 1> moves_by_fact(const Window& window) {
    std::array<int, Window::most_facts> uses{};
    for (const Window::Move& move : window.moves)
        each_bit(move.precondition.value, [&](int bit) { ++uses[bit]; });
    std::array<std::vector<const Window::Move*>, any_fact + 1> lists;
    for (const Window::Move& move : window.moves) {
        int rarest = any_fact;
        each_bit(move.precondition.value, [&](int bit) {
            if (rarest == any_fact || uses[bit] < uses[rarest]) rarest = bit;
        });
        lists[rarest].push_back(&move);
    }
    return lists;
}

}  // namespace

bool BitCondition::holds(std::uint64_t state) const {
    if ((state & mask) != value) return false;
    for (const std::vector<BitCondition>& options : alternatives) {
        if (std::ranges::none_of(options, [&](const BitCondition& each) { return each.holds(state); }))
            return false;
    }
    return true;
}

std::uint64_t Window::Move::after(std::uint64_t state) const {
    std::uint64_t adds = 0;
    std::uint64_t deletes = 0;
    for (const Change& change : changes) {
        if (!change.condition.holds(state)) continue;
        adds |= change.adds;
        deletes |= change.deletes;
    }
    return (state & ~deletes) | adds;
}

std::optional<Sequence> find_way_through(const Window& window, int most_states, Budget& budget) {
    const std::array<double, Window::most_facts> prices = prices_of(window);
    const auto lists = moves_by_fact(window);
    const auto wrong = [&](std::uint64_t state) { return (state ^ window.end) & window.needed; };
    RowSet<std::uint64_t> nodes;
    std::vector<Arrival> arrivals;
    std::vector<double> costs;
    /// Of equal totals, the one that is furthest along comes out first.
    struct Entry {
        double total = 0;
        double cost = 0;
        int node = 0;

        bool operator<(const Entry& other) const {
            return std::tie(other.total, cost, node) < std::tie(total, other.cost, other.node);
        }
    };
    std::priority_queue<Entry> open;
    std::size_t work = 0;  // in 32nds of a unit
    const auto arrive = [&](std::uint64_t state, Arrival arrival, double cost) {
        work += 3;
        double total = cost;
        each_bit(wrong(state), [&](int bit) { total += prices[bit]; });
        if (total > window.cost * (1 + 1e-9)) return;
        const auto [node, is_new] = nodes.insert(std::span(&state, 1));
        work += is_new ? 40 : 10;
        if (is_new) {
            arrivals.emplace_back();
            costs.push_back(HUGE_VAL);
        }
        if (cost >= costs[node]) return;
        costs[node] = cost;
        arrivals[node] = arrival;
        open.push({total, cost, node});
    };
    for (arrive(window.start, {}, 0); !open.empty() && nodes.size() < most_states;) {
        const Entry entry = open.top();
        open.pop();
        if (entry.cost > costs[entry.node]) continue;
        const std::uint64_t state = nodes[entry.node][0];
        if (wrong(state) == 0) return trace_back(arrivals, entry.node);
        const auto try_moves = [&](int list) {
            work += 1 + lists[list].size();
            for (const Window::Move* move : lists[list]) {
                if (move->precondition.holds(state))
                    arrive(move->after(state), {entry.node, move->op}, entry.cost + move->cost);
            }
        };
        each_bit(state, try_moves);
        try_moves(any_fact);
        budget.spend(work / 32);
        work %= 32;
    }
    return std::nullopt;
}

}  // namespace cueline::planner
