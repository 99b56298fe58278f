#include "planner/search/window_builder.h"

#include <algorithm>

namespace cueline::planner {
namespace {

constexpr int operators_to_let_in = 6;
constexpr std::size_t most_facts_lacked = 2;  // by an operator that is let in
constexpr int most_draws = 300;

}  // namespace

WindowBuilder::WindowBuilder(const Task& task, double step_charge, Budget& budget)
    : task_(task),
      step_charge_(step_charge),
      budget_(budget),
      readers_(task.facts.size()),
      writers_(task.facts.size()),
      bits_(task.facts.size(), 0) {
    std::vector<int> writes(task.facts.size(), 0);
    for (const Operator& op : task.operators) {
        for (const Operator::Change& change : op.changes) {
            for (const Literal literal : change.literals) ++writes[literal / 2];
        }
    }
    // An add comes before a delete, which often changes nothing.
    const auto rarity = [&](Literal literal) { return std::pair(literal % 2, writes[literal / 2]); };
    for (int number = 0; const Operator& op : task.operators) {
        for (const Literal literal : op.precondition.literals) readers_[literal / 2].push_back(number);
        for (const Operator::Change& change : op.changes) {
            if (!change.literals.empty())
                writers_[std::ranges::min(change.literals, {}, rarity) / 2].push_back(number);
        }
        ++number;
    }
}

void WindowBuilder::add_fact(Fact fact) {
    if (bits_[fact] != 0 || facts_.size() == Window::most_facts) return;
    bits_[fact] = 1ULL << facts_.size();
    facts_.push_back(fact);
}

std::uint64_t WindowBuilder::bits_of(std::span<const Fact> facts) const {
    std::uint64_t bits = 0;
    for (const Fact fact : facts) bits |= bits_[fact];
    return bits;
}

void WindowBuilder::open(const TracedPlan& plan, TracedPlan::Range range) {
    for (const Fact fact : facts_) bits_[fact] = 0;
    facts_.clear();
    start_ = plan.start;
    for (const TracedStep& step : plan.in({0, range.first})) {
        for (const Fact fact : step.flips) set(start_, fact, !is_true(start_, fact));
    }
    for (const TracedStep& step : plan.in(range)) {
        for (const Fact fact : step.flips) add_fact(fact);
    }
}

void WindowBuilder::widen(std::mt19937& random) {
    const auto barred = [&](Literal literal) { return is_barred(literal); };
    std::vector<Fact> lacked;
    for (int draw = 0, let_in = 0; draw < most_draws && let_in < operators_to_let_in; ++draw) {
        if (facts_.empty() || facts_.size() == Window::most_facts) return;
        budget_.spend(draw % 2);
        const std::vector<int>& readers = readers_[facts_[random() % facts_.size()]];
        if (readers.empty()) continue;
        const Operator& op = task_.operators[readers[random() % readers.size()]];
        if (std::ranges::any_of(op.precondition.literals, barred)) continue;
        lacked.clear();
        for (const Operator::Change& change : op.changes) {
            for (const Literal literal : change.literals) {
                if (is_barred(literal)) lacked.push_back(literal / 2);
            }
        }
        if (lacked.empty() || lacked.size() > most_facts_lacked) continue;
        for (const Fact fact : lacked) add_fact(fact);
        ++let_in;
    }
}

std::optional<BitCondition> WindowBuilder::projected(const Condition& condition) const {
    BitCondition result;
    std::uint64_t false_bits = 0;
    for (const Literal literal : condition.literals) {
        if (is_barred(literal)) return std::nullopt;
        (literal % 2 == 0 ? result.value : false_bits) |= bits_[literal / 2];
    }
    if ((result.value & false_bits) != 0) return std::nullopt;
    result.mask = result.value | false_bits;
    const auto is_sure = [](const BitCondition& each) { return each.mask == 0 && each.alternatives.empty(); };
    for (const std::vector<Condition>& options : condition.alternatives) {
        std::vector<BitCondition> possible;
        for (const Condition& option : options) {
            if (std::optional<BitCondition> each = projected(option)) possible.push_back(*std::move(each));
        }
        if (possible.empty()) return std::nullopt;
        if (std::ranges::none_of(possible, is_sure)) result.alternatives.push_back(std::move(possible));
    }
    return result;
}

std::optional<Window::Move> WindowBuilder::move_of(int number) const {
    const Operator& op = task_.operators[number];
    std::optional<BitCondition> precondition = projected(op.precondition);
    if (!precondition) return std::nullopt;
    budget_.spend(1 + op.changes.size() / 2);
    Window::Move move{number, op.cost + step_charge_, *std::move(precondition)};
    for (const Operator::Change& change : op.changes) {
        std::optional<BitCondition> condition = projected(change.condition);
        if (!condition) continue;
        Window::Change result{*std::move(condition)};
        for (const Literal literal : change.literals) {
            const bool is_delete = literal % 2 == 1;
            if (is_delete && std::ranges::count(change.literals, literal_of(literal / 2, true)) > 0) continue;
            if (is_barred(literal)) return std::nullopt;
            (is_delete ? result.deletes : result.adds) |= bits_[literal / 2];
        }
        if ((result.adds | result.deletes) != 0) move.changes.push_back(std::move(result));
    }
    return move;
}

Window WindowBuilder::build(const TracedPlan& plan, TracedPlan::Range range) {
    Window window;
    std::vector<int> ops = operators_of(plan.in(range));
    for (const Fact fact : facts_) {
        if (is_true(start_, fact)) window.start |= bits_[fact];
        ops.insert(ops.end(), writers_[fact].begin(), writers_[fact].end());
    }
    budget_.spend(ops.size() / 2);
    std::vector<bool> is_tried(task_.operators.size(), false);
    for (const int op : ops) {
        if (is_tried[op]) continue;
        is_tried[op] = true;
        if (std::optional<Window::Move> move = move_of(op)) window.moves.push_back(*std::move(move));
    }
    window.end = window.start;
    for (const TracedStep& step : plan.in(range)) {
        window.end ^= bits_of(step.flips);
        window.cost += task_.operators[step.op].cost + step_charge_;
    }
    window.needed = bits_of(plan.goal_reads);
    for (int i = int(plan.steps.size()) - 1; i >= range.last; --i)
        window.needed = (window.needed & ~bits_of(plan.steps[i].writes)) | bits_of(plan.steps[i].reads);
    return window;
}

}  // namespace cueline::planner
