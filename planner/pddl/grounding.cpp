#include "planner/pddl/grounding.h"

#include "planner/pddl/reachability.h"

namespace cueline::planner {
namespace {

using Connective = Formula::Kind;

constexpr std::size_t most_starts = 50'000;

bool is_trivial(const Condition& condition) {
    return condition.literals.empty() && condition.alternatives.empty();
}

class Grounder {
public:
    Grounder(const Model& model, Budget& budget)
        : model_(model), budget_(budget), reach_(model, budget), fluent_(model.predicates.size(), false) {
        for (const Schema& schema : model.schemas) {
            for (const Effect& effect : schema.effects) {
                for (const Atom& atom : effect.adds) fluent_[atom.symbol] = true;
                for (const Atom& atom : effect.deletes) fluent_[atom.symbol] = true;
            }
        }
        for (const Atom& atom : model.uncertain) fluent_[atom.symbol] = true;
    }

    Task run() {
        for (const Atom& atom : model_.start) reach_.add(atom);
        for (const Atom& atom : model_.uncertain) reach_.add(atom);
        std::vector<std::pair<std::size_t, Binding>> actions;
        reach_.run([&](std::size_t number, Binding& binding) {
            const Schema& schema = model_.schemas[number];
            if (!settle(schema.precondition, binding)) return;
            actions.emplace_back(number, binding);
            each_change(schema, binding, [&](const Effect& effect, Condition) {
                for (const Atom& atom : effect.adds) reach_.add(atom, binding);
            });
        });

        for (int atom = 0; atom < reach_.atoms().size(); ++atom) {
            const std::span<const int> row = reach_.atoms()[atom];
            fact_of_.push_back(fluent_[row[0]] ? int(task_.facts.size()) : -1);
            if (fluent_[row[0]])
                task_.facts.push_back(model_.text_of(model_.predicates[row[0]], row.subspan(1)));
        }
        all_reached_ = true;
        for (auto& [number, binding] : actions) add_operator(model_.schemas[number], binding);
        Binding none(model_.goal_slots, -1);
        task_.goal = settle(model_.goal, none).value_or(Condition{.alternatives = {{}}});
        add_starts();
        return std::move(task_);
    }

private:
    /// -1 for an atom that never changes.
    Fact fact(const Atom& atom, const Binding& binding = {}) {
        const int number = reach_.find(atom, binding);
        return number < 0 ? -1 : fact_of_[number];
    }

    /// What is left of a formula once all that cannot change is put in. None if it is false.
    std::optional<Condition> settle(const Formula& formula, Binding& binding) {
        Condition result;
        return conjoin(formula, binding, result) ? std::optional(std::move(result)) : std::nullopt;
    }

    bool conjoin(const Formula& formula, Binding& binding, Condition& to) {
        budget_.spend(1);
        const Atom& atom = formula.atom;
        if (formula.kind == Connective::equal) {
            const auto object = [&](Term term) { return term >= 0 ? term : binding[-1 - term]; };
            return (object(atom.terms[0]) == object(atom.terms[1])) != formula.negated;
        }
        if (formula.kind == Connective::atom) {
            if (fluent_[atom.symbol] && !all_reached_) return true;
            const int number = reach_.find(atom, binding);
            if (number < 0 || !fluent_[atom.symbol]) return (number >= 0) != formula.negated;
            to.literals.push_back(literal_of(fact_of_[number], !formula.negated));
            return true;
        }
        const auto each_part = [&](const auto& visit) {
            for_each_binding(model_, formula.variables, binding, budget_,
                             [&] { std::ranges::for_each(formula.parts, visit); });
        };
        if (formula.kind == Connective::all || formula.kind == Connective::every) {
            bool holds = true;
            each_part([&](const Formula& part) { holds = holds && conjoin(part, binding, to); });
            return holds;
        }
        std::vector<Condition> options;
        bool surely = false;
        each_part([&](const Formula& part) {
            if (auto option = surely ? std::nullopt : settle(part, binding))
                surely = is_trivial(options.emplace_back(*std::move(option)));
        });
        if (surely || options.empty()) return surely;
        if (options.size() == 1) {
            std::ranges::move(options[0].literals, std::back_inserter(to.literals));
            std::ranges::move(options[0].alternatives, std::back_inserter(to.alternatives));
        } else {
            to.alternatives.push_back(std::move(options));
        }
        return true;
    }

    void each_change(const Schema& schema, Binding& binding,
                     const std::function<void(const Effect&, Condition)>& visit) {
        for (const Effect& effect : schema.effects) {
            if (effect.adds.empty() && effect.deletes.empty()) continue;
            for_each_binding(model_, effect.variables, binding, budget_, [&] {
                if (auto condition = settle(effect.condition, binding)) visit(effect, *std::move(condition));
            });
        }
    }

    void add_operator(const Schema& schema, Binding& binding) {
        std::optional<Condition> precondition = settle(schema.precondition, binding);
        if (!precondition) return;
        Operator op{.action = schema.name,
                    .schema = std::size_t(&schema - model_.schemas.data()),
                    .precondition = *std::move(precondition),
                    .cost = model_.has_costs ? schema.fixed_cost : 1};
        for (Atom term : model_.has_costs ? schema.cost_terms : std::vector<Atom>()) {
            for (Term& each : term.terms) each = each >= 0 ? each : binding[-1 - each];
            const auto value = model_.values.find(term);
            if (value == model_.values.end()) return;
            op.cost += value->second;
        }
        each_change(schema, binding, [&](const Effect& effect, Condition condition) {
            budget_.spend(20);
            Operator::Change& change = op.changes.emplace_back(Operator::Change{std::move(condition)});
            for (const Atom& atom : effect.adds)
                change.literals.push_back(literal_of(fact(atom, binding), true));
            for (const Atom& atom : effect.deletes) {
                if (const Fact deleted = fact(atom, binding); deleted >= 0)
                    change.literals.push_back(literal_of(deleted, false));
            }
        });
        if (schema.observes && fact(*schema.observes, binding) >= 0)
            op.observes = fact(*schema.observes, binding);
        for (const Variable& parameter : schema.parameters)
            op.arguments.push_back(model_.objects[binding[parameter.slot]]);
        task_.operators.push_back(std::move(op));
    }

    /// Whether the clauses can still be met, with the facts up to `last` decided.
    bool is_possible(const State& state, Fact last) {
        return std::ranges::all_of(model_.clauses, [&](const Clause& clause) {
            int met = 0;
            int undecided = 0;
            for (const bool truth : {true, false}) {
                for (const Atom& atom : truth ? clause.true_atoms : clause.false_atoms) {
                    budget_.spend(1);
                    const Fact each = fact(atom);
                    undecided += each > last ? 1 : 0;
                    met += each <= last && is_true(state, each) == truth ? 1 : 0;
                }
            }
            return met + undecided > 0 && (met <= 1 || !clause.exactly_one);
        });
    }

    void add_starts() {
        State state(task_.facts.size() / 64 + 1, 0);
        for (const Atom& atom : model_.start) {
            if (fact(atom) >= 0) set(state, fact(atom), true);
        }
        std::vector<Fact>& uncertain = task_.uncertain;
        for (const Atom& atom : model_.uncertain) uncertain.push_back(fact(atom));
        std::ranges::sort(uncertain);
        uncertain.erase(std::unique(uncertain.begin(), uncertain.end()), uncertain.end());

        for (std::vector pending{std::pair(state, std::size_t(0))}; !pending.empty();) {
            auto [partial, decided] = std::move(pending.back());
            pending.pop_back();
            if (decided == uncertain.size()) task_.starts.push_back(partial);
            if (task_.starts.size() > most_starts) throw Budget::Spent{};
            for (const bool truth : {true, false}) {
                // An atom that the start also lists as true is not in doubt.
                if (decided == uncertain.size() || (!truth && is_true(state, uncertain[decided]))) continue;
                set(partial, uncertain[decided], truth);
                if (is_possible(partial, uncertain[decided])) pending.emplace_back(partial, decided + 1);
            }
        }
    }

    const Model& model_;
    Budget& budget_;
    Reachability reach_;
    std::vector<bool> fluent_;  ///< for each predicate
    bool all_reached_ = false;  ///< until then, any fluent atom may yet be true or false
    std::vector<Fact> fact_of_;
    Task task_;
};

}  // namespace

Task ground(const Model& model, Budget& budget) {
    return Grounder(model, budget).run();
}

}  // namespace cueline::planner
