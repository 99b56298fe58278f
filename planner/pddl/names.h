// What a domain and problem declare: types, objects, predicates and functions.
#pragma once

#include <algorithm>
#include <map>
#include <unordered_map>

#include "planner/pddl/model.h"

namespace cueline::planner {

class Names {
public:
    Names() { type_number("object"); }

    /// A name in a list such as `a b - room c`, with its types.
    struct Typed {
        const Form* name;
        std::vector<int> types;
    };
    std::vector<Typed> typed_list(std::span<const Form> forms);

    void declare_types(const Form& section);
    void declare_objects(const Form& section);
    void declare_predicates(const Form& section);
    void declare_functions(const Form& section);

    /// The word that a list starts with. It is empty for an atom, so a predicate may be called `unknown` or
    /// `when`.
    std::string_view keyword_of(const Form& list) const {
        const bool is_atom =
            predicates_.contains(list.head()) && std::ranges::none_of(list.tail(), &Form::is_list);
        return is_atom ? std::string_view() : list.head();
    }

    // Each throws FileError for what has not been declared so.
    int object(const Form& name) const;
    int predicate(const Form& atom) const { return look_up(predicates_, atom, "predicate"); }
    int function(const Form& term) const { return look_up(functions_, term, "function"); }

    /// Fills in the model's objects, members and predicates. Throws FileError for a cycle of types, or a type
    /// that is a slip.
    void finish(Model& model) const;

private:
    struct Signature {
        int number = 0;
        std::size_t arity = 0;
    };
    using Signatures = std::map<std::string, Signature, std::less<>>;
    struct Type {
        std::string name;
        std::vector<int> parents;
        std::vector<int> objects;
        const Form* declared = nullptr;  ///< as a type, a parent, or the type of an object
        const Form* used = nullptr;
    };

    int type_number(const std::string& name);
    void declare(Signatures& signatures, const Form& form);
    static int look_up(const Signatures& signatures, const Form& form, std::string_view what);

    std::vector<Type> types_;
    std::unordered_map<std::string, int> type_numbers_;
    std::vector<std::string> objects_;
    std::unordered_map<std::string, int> object_numbers_;
    Signatures predicates_;
    Signatures functions_;
};

}  // namespace cueline::planner
