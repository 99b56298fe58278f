#include "planner/pddl/reachability.h"

namespace cueline::planner {
namespace {

constexpr std::size_t work_to_keep = 60;  // a binding takes memory, so it is charged more than its time

/// Position 0 stands for all atoms of the predicate.
std::uint64_t key_of(int predicate, std::size_t position, int object) {
    return std::uint64_t(predicate) << 44 ^ std::uint64_t(position) << 32 ^ std::uint64_t(object);
}

void gather_needs(const Formula& formula, std::vector<const Atom*>& needs) {
    if (formula.kind == Formula::Kind::atom && !formula.negated) needs.push_back(&formula.atom);
    if (formula.kind != Formula::Kind::all) return;
    for (const Formula& part : formula.parts) gather_needs(part, needs);
}

bool is_of(const Model& model, int object, std::span<const int> types) {
    return std::ranges::any_of(
        types, [&](int type) { return std::ranges::binary_search(model.members[type], object); });
}

}  // namespace

void for_each_binding(const Model& model, std::span<const Variable> variables, Binding& binding,
                      Budget& budget, const std::function<void()>& visit) {
    while (!variables.empty() && binding[variables[0].slot] >= 0) variables = variables.subspan(1);
    if (variables.empty()) return visit();
    const auto& [slot, types] = variables[0];
    for (std::size_t i = 0; i < types.size(); ++i) {
        for (const int object : model.members[types[i]]) {
            budget.spend(2);
            if (is_of(model, object, std::span(types).first(i))) continue;
            binding[slot] = object;
            for_each_binding(model, variables.subspan(1), binding, budget, visit);
        }
    }
    binding[slot] = -1;
}

Reachability::Reachability(const Model& model, Budget& budget) : model_(model), budget_(budget) {}

std::span<const int> Reachability::row_of(const Atom& atom, const Binding& binding) {
    row_.assign(1, atom.symbol);
    for (const Term term : atom.terms) row_.push_back(term >= 0 ? term : binding[-1 - term]);
    return row_;
}

const std::vector<int>& Reachability::candidates(const Atom& pattern, const Binding& binding) {
    const std::vector<int>* fewest = &index_[key_of(pattern.symbol, 0, 0)];
    const std::span<const int> row = row_of(pattern, binding);
    for (std::size_t i = 1; i < row.size(); ++i) {
        if (row[i] < 0) continue;
        const std::vector<int>& list = index_[key_of(pattern.symbol, i, row[i])];
        if (list.size() < fewest->size()) fewest = &list;
    }
    return *fewest;
}

void Reachability::match(std::size_t schema, std::vector<const Atom*>& patterns, std::size_t done, int atom,
                         Binding& binding) {
    budget_.spend(1);
    const std::vector<Term>& terms = patterns[done]->terms;
    std::vector<int> bound;
    bool fits = true;
    for (std::size_t i = 0; i < terms.size() && fits; ++i) {
        const int object = atoms_[atom][i + 1];
        const int slot = -1 - terms[i];
        if (slot >= 0 && binding[slot] < 0 &&
            is_of(model_, object, model_.schemas[schema].parameters[slot].types)) {
            binding[bound.emplace_back(slot)] = object;
        }
        fits = (slot < 0 ? terms[i] : binding[slot]) == object;
    }
    if (fits) join(schema, patterns, done + 1, binding);
    for (const int slot : bound) binding[slot] = -1;
}

void Reachability::join(std::size_t schema, std::vector<const Atom*>& patterns, std::size_t done,
                        Binding& binding) {
    if (done == patterns.size()) {
        return for_each_binding(model_, model_.schemas[schema].parameters, binding, budget_, [&] {
            row_.assign(binding.begin(), binding.end());
            row_.push_back(int(schema));
            if (!bindings_.insert(row_).second) return;
            budget_.spend(work_to_keep);
            (*found_)(schema, binding);
        });
    }
    // The pattern that the fewest atoms could match goes next.
    const auto next = patterns.begin() + std::ptrdiff_t(done);
    std::iter_swap(next, std::ranges::min_element(next, patterns.end(), {}, [&](const Atom* each) {
                       return candidates(*each, binding).size();
                   }));
    for (const int atom : candidates(**next, binding)) match(schema, patterns, done, atom, binding);
}

void Reachability::run(const Found& found) {
    found_ = &found;
    std::vector<std::vector<const Atom*>> needs(model_.schemas.size());
    std::vector<std::vector<std::pair<std::size_t, std::size_t>>> triggers(model_.predicates.size());
    for (std::size_t schema = 0; schema < needs.size(); ++schema) {
        gather_needs(model_.schemas[schema].precondition, needs[schema]);
        for (std::size_t i = 0; i < needs[schema].size(); ++i)
            triggers[needs[schema][i]->symbol].emplace_back(schema, i);
        if (Binding binding(model_.schemas[schema].slots, -1); needs[schema].empty())
            join(schema, needs[schema], 0, binding);
    }
    // Each atom is joined with those before it, so a binding is found when the last that it needs turns up.
    for (int atom = 0; atom < atoms_.size(); ++atom) {
        const int predicate = atoms_[atom][0];
        for (std::size_t i = 0; i < atoms_[atom].size(); ++i)
            index_[key_of(predicate, i, i == 0 ? 0 : atoms_[atom][i])].push_back(atom);
        for (const auto& [schema, need] : triggers[predicate]) {
            std::vector<const Atom*> patterns = needs[schema];
            std::swap(patterns[0], patterns[need]);
            Binding binding(model_.schemas[schema].slots, -1);
            match(schema, patterns, 0, atom, binding);
        }
    }
}

}  // namespace cueline::planner
