// A planning problem with no variables left in it, and the states that it passes through.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace cueline::planner {

using Fact = int;

/// Twice a fact if it is to be true, and one more if it is to be false.
using Literal = int;

constexpr Literal literal_of(Fact fact, bool truth) {
    return 2 * fact + (truth ? 0 : 1);
}

/// A bit for each fact.
using State = std::vector<std::uint64_t>;
using StateView = std::span<const std::uint64_t>;

inline bool is_true(StateView state, Fact fact) {
    return (state[fact / 64] >> (fact % 64) & 1) != 0;
}

inline bool is_met(StateView state, Literal literal) {
    return is_true(state, literal / 2) == (literal % 2 == 0);
}

inline void set(State& state, Fact fact, bool truth) {
    state[fact / 64] = (state[fact / 64] & ~(1ULL << fact % 64)) | std::uint64_t(truth) << fact % 64;
}

/// All of the literals, and one from each list of alternatives.
struct Condition {
    std::vector<Literal> literals;
    std::vector<std::vector<Condition>> alternatives;

    bool holds(StateView state) const;
};

struct Operator {
    struct Change {
        Condition condition;
        std::vector<Literal> literals;
    };
    std::string action;
    std::size_t schema = 0;  ///< into Model::schemas, as two domains may have actions of one name
    std::vector<std::string> arguments;
    Condition precondition;
    std::vector<Change> changes;
    double cost = 1;
    std::optional<Fact> observes;

    /// A fact that is both added and deleted ends up true.
    void apply(StateView before, State& after) const;
    std::string text() const;
};

struct Task {
    std::vector<std::string> facts;  ///< as PDDL writes them
    std::vector<Operator> operators;
    std::vector<State> starts;  ///< one, or every possible one
    std::vector<Fact> uncertain;
    Condition goal;
};

/// Work is counted, and not timed, so that an answer never depends on the machine.
class Budget {
public:
    /// A unit is about a tenth of a microsecond.
    explicit Budget(double units) : limit_(units) {}

    struct Spent {};

    /// Throws Spent.
    void spend(std::size_t units) {
        spent_ += double(units);
        if (spent_ > limit_) throw Spent{};
    }

    double spent() const { return spent_; }

private:
    double limit_;
    double spent_ = 0;
};

}  // namespace cueline::planner
