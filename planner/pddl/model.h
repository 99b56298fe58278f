// A PDDL domain and problem, read and checked, with every name turned into a number.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "planner/pddl/forms.h"

namespace cueline::planner {

/// An object's number, or for a variable -1 - its slot in the binding.
using Term = int;

struct Atom {
    int symbol = 0;  ///< a predicate, or a function
    std::vector<Term> terms;

    auto operator<=>(const Atom&) const = default;
};

struct Variable {
    int slot = 0;
    std::vector<int> types;  ///< any of these
};

struct Formula {
    enum class Kind : std::uint8_t { all, any, atom, equal, every, some };
    Kind kind = Kind::all;  ///< so the empty formula is true
    bool negated = false;   ///< only ever an atom or an equality
    Atom atom;
    std::vector<Variable> variables;
    std::vector<Formula> parts;
};

struct Effect {
    std::vector<Variable> variables;
    Formula condition;
    std::vector<Atom> adds;
    std::vector<Atom> deletes;
};

struct Schema {
    std::string name;
    std::vector<Variable> parameters;
    int slots = 0;
    Formula precondition;
    std::vector<Effect> effects;
    double fixed_cost = 0;
    std::vector<Atom> cost_terms;
    std::optional<Atom> observes;
};

/// Of the uncertain atoms of a start, at least one of these holds, and with `exactly_one` no more.
struct Clause {
    std::vector<Atom> true_atoms;
    std::vector<Atom> false_atoms;
    bool exactly_one = false;
};

struct Model {
    std::vector<std::string> objects;
    std::vector<std::vector<int>> members;  ///< of each type, with its subtypes', ascending
    std::vector<std::string> predicates;
    std::vector<Schema> schemas;

    std::vector<Atom> start;
    std::map<Atom, double> values;  ///< of functions
    std::vector<Atom> uncertain;
    std::vector<Clause> clauses;
    Formula goal;
    int goal_slots = 0;
    bool has_costs = false;  ///< or else every action costs 1

    std::string text_of(std::string_view name, std::span<const Term> arguments) const;
};

/// `domains` are read as one. Throws FileError, with line and column.
Model read_model(std::span<const Source> domains, const Source& problem);

}  // namespace cueline::planner
