// Which bindings of each action's parameters the atoms known so far allow.
#pragma once

#include <functional>
#include <unordered_map>

#include "planner/pddl/model.h"
#include "planner/search/row_set.h"
#include "planner/search/task.h"

namespace cueline::planner {

/// An object for each slot, or -1.
using Binding = std::vector<int>;

/// Calls `visit` for each way to give objects to those of `variables` that have none.
void for_each_binding(const Model& model, std::span<const Variable> variables, Binding& binding,
                      Budget& budget, const std::function<void()>& visit);

class Reachability {
public:
    /// Called once for each binding that meets the atoms that an action's precondition plainly needs.
    using Found = std::function<void(std::size_t schema, Binding& binding)>;

    Reachability(const Model& model, Budget& budget);

    /// Each returns the atom's number. find() gives -1 for one that has not been added.
    int add(const Atom& atom, const Binding& binding = {}) {
        return atoms_.insert(row_of(atom, binding)).first;
    }
    int find(const Atom& atom, const Binding& binding = {}) { return atoms_.find(row_of(atom, binding)); }

    /// A row is the predicate, then its arguments.
    const RowSet<int>& atoms() const { return atoms_; }

    /// Goes on until `found` adds no more atoms.
    void run(const Found& found);

private:
    std::span<const int> row_of(const Atom& atom, const Binding& binding);
    const std::vector<int>& candidates(const Atom& pattern, const Binding& binding);
    void match(std::size_t schema, std::vector<const Atom*>& patterns, std::size_t done, int atom,
               Binding& binding);
    void join(std::size_t schema, std::vector<const Atom*>& patterns, std::size_t done, Binding& binding);

    const Model& model_;
    Budget& budget_;
    const Found* found_ = nullptr;
    RowSet<int> atoms_;
    RowSet<int> bindings_;
    std::vector<int> row_;
    std::unordered_map<std::uint64_t, std::vector<int>> index_;  ///< by predicate, position and object
};

}  // namespace cueline::planner
