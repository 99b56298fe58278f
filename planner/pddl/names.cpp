#include "planner/pddl/names.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "scene/text.h"

namespace cueline::planner {

int Names::type_number(const std::string& name) {
    const auto [entry, is_new] = type_numbers_.emplace(name, int(types_.size()));
    if (is_new) types_.push_back({name});
    return entry->second;
}

std::vector<Names::Typed> Names::typed_list(std::span<const Form> forms) {
    std::vector<Typed> list;
    std::size_t untyped = 0;
    for (std::size_t i = 0; i < forms.size(); ++i) {
        if (forms[i].word != "-") {
            list.push_back({&forms[i], {0}});
            continue;
        }
        if (++i == forms.size()) forms[i - 1].fail("a type has to follow \"-\"");
        if (forms[i].is_list() && forms[i].head() != "either")
            forms[i].fail("expected a type, or (either ...)");
        std::vector<int> types;
        for (const Form& name : forms[i].is_list() ? forms[i].tail() : forms.subspan(i, 1)) {
            types_[types.emplace_back(type_number(name.expect_word("a type")))].used = &name;
        }
        for (; untyped < list.size(); ++untyped) list[untyped].types = types;
    }
    return list;
}

void Names::declare_types(const Form& section) {
    for (const auto& [name, parents] : typed_list(section.tail())) {
        const int type = type_number(name->expect_word("a type"));
        types_[type].declared = name;
        for (const int parent : parents) {
            if (types_[parent].declared == nullptr) types_[parent].declared = name;
            if (parent != 0 && type != 0) types_[type].parents.push_back(parent);
        }
    }
}

void Names::declare_objects(const Form& section) {
    for (const auto& [name, types] : typed_list(section.tail())) {
        if (name->expect_word("an object").starts_with('?'))
            name->fail("an object's name cannot start with \"?\"");
        const auto [entry, is_new] = object_numbers_.emplace(name->word, int(objects_.size()));
        if (is_new) objects_.push_back(name->word);
        for (const int type : types) types_[type].objects.push_back(entry->second);
    }
}

void Names::declare(Signatures& signatures, const Form& form) {
    if (form.expect_list("a name and its parameters").head().empty())
        form.fail("expected a name and its parameters");
    const Signature signature{int(signatures.size()), typed_list(form.tail()).size()};
    if (signatures.emplace(form.head(), signature).first->second.arity != signature.arity) {
        form.fail(fmt::format("\"{}\" is already declared, with another number of parameters", form.head()));
    }
}

void Names::declare_predicates(const Form& section) {
    for (const Form& form : section.tail()) declare(predicates_, form);
}

void Names::declare_functions(const Form& section) {
    for (const Form& form : section.tail()) {
        if (form.word != "-" && form.word != "number") declare(functions_, form);
    }
}

int Names::object(const Form& name) const {
    if (const auto found = object_numbers_.find(name.expect_word("an object"));
        found != object_numbers_.end())
        return found->second;
    name.fail(fmt::format("there is no object \"{}\"{}", name.word,
                          scene::suggestion(name.word, {objects_.begin(), objects_.end()})));
}

int Names::look_up(const Signatures& signatures, const Form& form, std::string_view what) {
    if (form.head().empty()) form.fail(fmt::format("expected a {} and its arguments, in brackets", what));
    const auto found = signatures.find(form.head());
    if (found == signatures.end()) {
        std::vector<std::string_view> known;
        for (const auto& each : signatures) known.push_back(each.first);
        form.items[0].fail(
            fmt::format("there is no {} \"{}\"{}", what, form.head(), scene::suggestion(form.head(), known)));
    }
    form.operands(found->second.arity);
    return found->second.number;
}

void Names::finish(Model& model) const {
    model.objects = objects_;
    model.predicates.resize(predicates_.size());
    for (const auto& [name, signature] : predicates_) model.predicates[signature.number] = name;

    // A domain may do without a list of types. If it has one, a type that is not on it is a slip.
    const bool lists_types = std::ranges::any_of(types_, &Type::declared);
    model.members.resize(types_.size());
    for (int number = 1; number < std::ssize(types_); ++number) {
        const Type& type = types_[number];
        if (type.declared == nullptr && lists_types) {
            std::vector<std::string_view> known;
            for (const Type& each : types_) {
                if (each.declared != nullptr) known.push_back(each.name);
            }
            type.used->fail(
                fmt::format("there is no type \"{}\"{}", type.name, scene::suggestion(type.name, known)));
        }
        std::vector<bool> seen(types_.size(), false);
        for (std::vector pending{number}; !pending.empty();) {
            const int each = pending.back();
            pending.pop_back();
            model.members[each].insert(model.members[each].end(), type.objects.begin(), type.objects.end());
            for (const int parent : types_[each].parents) {
                if (parent == number)
                    type.declared->fail(fmt::format("the type \"{}\" is in a cycle of types", type.name));
                if (!seen[parent]) pending.push_back(parent);
                seen[parent] = true;
            }
        }
    }
    model.members[0].resize(objects_.size());
    std::iota(model.members[0].begin(), model.members[0].end(), 0);
    for (std::vector<int>& members : model.members) {
        std::ranges::sort(members);
        members.erase(std::unique(members.begin(), members.end()), members.end());
    }
}

}  // namespace cueline::planner
