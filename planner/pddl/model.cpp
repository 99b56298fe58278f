#include "planner/pddl/model.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <deque>
#include <map>

#include <fmt/format.h>

#include "planner/pddl/names.h"

namespace cueline::planner {
namespace {

using Connective = Formula::Kind;

double number_of(const Form& form) {
    const std::string& word = form.expect_word("a number");
    double value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc() || end != word.data() + word.size() || !(value >= 0 && value <= 1e15)) {
        form.fail(fmt::format("expected a number, 0 or more, but found \"{}\"", word));
    }
    return value;
}

bool is_total_cost(const Form& form) {
    return form.head() == "total-cost" || form.word == "total-cost";
}

/// Reads what may have variables in it: one action, or the goal.
class Scope {
public:
    explicit Scope(Names& names) : names_(names) {}

    int slots = 0;

    std::vector<Variable> open(const Form& list) {
        std::vector<Variable> variables;
        for (const auto& [name, types] : names_.typed_list(list.expect_list("a list of variables").items)) {
            if (!name->word.starts_with('?')) name->fail("expected a variable, which starts with \"?\"");
            visible_.emplace_back(name->word, slots);
            variables.push_back({slots++, types});
        }
        return variables;
    }

    std::string_view keyword_of(const Form& list) const { return names_.keyword_of(list); }
    Atom atom(const Form& form) const { return applied(names_.predicate(form), form.tail()); }
    Atom function_term(const Form& form) const { return applied(names_.function(form), form.tail()); }

    /// Negation is pushed down to the atoms as it is read.
    Formula formula(const Form& form, bool negated = false) {
        const std::string_view head = keyword_of(form.expect_list("a condition"));
        const auto dual = [&](Connective plain, Connective opposite) { return negated ? opposite : plain; };
        if (head == "not") return formula(form.operands(1)[0], !negated);
        if (head == "=") return {Connective::equal, negated, applied(0, form.operands(2))};
        if (head == "imply") {
            return {.kind = dual(Connective::any, Connective::all),
                    .parts = {formula(form.operands(2)[0], !negated), formula(form.items[2], negated)}};
        }
        if (head == "forall" || head == "exists") {
            Formula result{.kind = head == "forall" ? dual(Connective::every, Connective::some)
                                                    : dual(Connective::some, Connective::every),
                           .variables = open(form.operands(2)[0])};
            result.parts = {formula(form.items[2], negated)};
            close(result.variables.size());
            return result;
        }
        if (head == "and" || head == "or" || form.items.empty()) {
            Formula result{head == "or" ? dual(Connective::any, Connective::all)
                                        : dual(Connective::all, Connective::any)};
            for (const Form& part : form.tail()) result.parts.push_back(formula(part, negated));
            return result;
        }
        if (head == "<" || head == ">" || head == "<=" || head == ">=")
            form.fail("conditions on numbers are not supported");
        return {Connective::atom, negated, atom(form)};
    }

    /// Adds to the schema's effect of this number, and makes new ones for what is quantified or conditional.
    void effect(const Form& form, Schema& schema, std::size_t number) {
        const std::string_view head = keyword_of(form.expect_list("an effect"));
        if (head == "and" || form.items.empty()) {
            for (const Form& part : form.tail()) effect(part, schema, number);
        } else if (head == "forall" || head == "when") {
            Effect inner{schema.effects[number].variables, schema.effects[number].condition};
            const std::vector<Variable> variables =
                head == "forall" ? open(form.operands(2)[0]) : std::vector<Variable>();
            inner.variables.insert(inner.variables.end(), variables.begin(), variables.end());
            if (head == "when") inner.condition.parts.push_back(formula(form.operands(2)[0]));
            schema.effects.push_back(std::move(inner));
            effect(form.items[2], schema, schema.effects.size() - 1);
            close(variables.size());
        } else if (head == "not") {
            schema.effects[number].deletes.push_back(atom(form.operands(1)[0]));
        } else if (head == "increase" && is_total_cost(form.operands(2)[0])) {
            if (number != 0) form.fail("a cost cannot be under forall or when");
            if (form.items[2].is_list()) schema.cost_terms.push_back(function_term(form.items[2]));
            if (!form.items[2].is_list()) schema.fixed_cost += number_of(form.items[2]);
        } else if (head == "increase" || head == "decrease" || head == "assign") {
            form.fail("the only number that an action can change is (total-cost), by increase");
        } else {
            schema.effects[number].adds.push_back(atom(form));
        }
    }

private:
    void close(std::size_t variables) { visible_.resize(visible_.size() - variables); }

    Atom applied(int symbol, std::span<const Form> arguments) const {
        Atom result{symbol};
        for (const Form& argument : arguments) {
            if (!argument.word.starts_with('?')) {
                result.terms.push_back(names_.object(argument));
                continue;
            }
            const auto found =
                std::ranges::find(visible_.rbegin(), visible_.rend(), argument.word, &Visible::first);
            if (found == visible_.rend())
                argument.fail(fmt::format("the variable {} is not declared here", argument.word));
            result.terms.push_back(-1 - found->second);
        }
        return result;
    }

    using Visible = std::pair<std::string, int>;
    Names& names_;
    std::vector<Visible> visible_;
};

Schema read_action(const Form& form, Names& names) {
    if (form.items.size() < 2) form.fail("an action needs a name");
    Schema schema{.name = form.items[1].expect_word("the action's name"), .effects = {{}}};
    std::map<std::string_view, const Form*> parts;
    for (std::size_t i = 2; i < form.items.size(); i += 2) {
        const std::string& key = form.items[i].word;
        if (key != ":parameters" && key != ":precondition" && key != ":effect" && key != ":observe") {
            form.items[i].fail("expected :parameters, :precondition, :effect or :observe");
        }
        if (i + 1 == form.items.size()) form.items[i].fail(key + " has nothing after it");
        if (!parts.emplace(key, &form.items[i + 1]).second) form.items[i].fail(key + " is given twice");
    }
    Scope scope(names);
    if (parts.contains(":parameters")) schema.parameters = scope.open(*parts[":parameters"]);
    if (parts.contains(":precondition")) schema.precondition = scope.formula(*parts[":precondition"]);
    if (parts.contains(":effect")) scope.effect(*parts[":effect"], schema, 0);
    if (parts.contains(":observe")) schema.observes = scope.atom(*parts[":observe"]);
    schema.slots = scope.slots;
    return schema;
}

void read_start(const Form& form, const Scope& scope, Model& model) {
    const std::string_view head = scope.keyword_of(form.expect_list("a fact"));
    if (head == "and" || head == ":init") {
        for (const Form& part : form.tail()) read_start(part, scope, model);
    } else if (head == "=") {
        if (!is_total_cost(form.operands(2)[0]))
            model.values[scope.function_term(form.items[1])] = number_of(form.items[2]);
    } else if (head == "not") {
        scope.atom(form.operands(1)[0]);  // false is what every other atom is anyway
    } else if (head == "unknown") {
        model.uncertain.push_back(scope.atom(form.operands(1)[0]));
    } else if (head == "oneof" || head == "or") {
        Clause& clause = model.clauses.emplace_back(Clause{.exactly_one = head == "oneof"});
        for (const Form& literal : form.tail()) {
            const bool negated = literal.head() == "not";
            model.uncertain.push_back(scope.atom(negated ? literal.operands(1)[0] : literal));
            (negated ? clause.false_atoms : clause.true_atoms).push_back(model.uncertain.back());
        }
    } else {
        model.start.push_back(scope.atom(form));
    }
}

/// The sections of the `(define (KIND name) ...)` in a file, which may hold a domain and a problem both.
std::span<const Form> sections_of(const Form& file, std::string_view kind) {
    for (const Form& form : file.items) {
        if (form.head() == "in-package") continue;
        if (form.head() != "define" || form.items.size() < 2)
            form.fail(fmt::format("expected (define ({} NAME) ...)", kind));
        if (form.items[1].head() == kind) return form.tail().subspan(1);
    }
    file.fail(file.items.empty() ? "the file is empty" : fmt::format("there is no {} in this file", kind));
}

}  // namespace

std::string Model::text_of(std::string_view name, std::span<const Term> arguments) const {
    std::string text = "(" + std::string(name);
    for (const Term argument : arguments) text += " " + objects[argument];
    return text + ")";
}

Model read_model(std::span<const Source> domains, const Source& problem) {
    std::deque<Form> files;
    std::vector<const Form*> sections;
    const auto gather = [&](const Source& source, std::string_view kind) {
        for (const Form& each : sections_of(files.emplace_back(read_forms(source)), kind))
            sections.push_back(&each.expect_list("a section"));
    };
    for (const Source& domain : domains) gather(domain, "domain");
    gather(problem, "problem");

    // Declarations come first, wherever they stand.
    Names names;
    for (const Form* section : sections) {
        if (section->head() == ":types") names.declare_types(*section);
        if (section->head() == ":constants" || section->head() == ":objects") names.declare_objects(*section);
        if (section->head() == ":predicates") names.declare_predicates(*section);
        if (section->head() == ":functions") names.declare_functions(*section);
    }
    Model model;
    Scope ground(names);
    bool has_goal = false;
    for (const Form* section : sections) {
        constexpr std::array passed{":types",     ":constants",    ":objects", ":predicates",
                                    ":functions", ":requirements", ":domain",  ":length"};
        const std::string_view head = section->head();
        if (head == ":action") {
            model.schemas.push_back(read_action(*section, names));
        } else if (head == ":init") {
            read_start(*section, ground, model);
        } else if (head == ":goal") {
            for (const Form& part : section->tail()) model.goal.parts.push_back(ground.formula(part));
            has_goal = true;
        } else if (head == ":metric") {
            if (section->operands(2)[0].word != "minimize" || !is_total_cost(section->items[2])) {
                section->fail("the only metric supported is minimize (total-cost)");
            }
            model.has_costs = true;
        } else if (std::ranges::count(passed, head) == 0) {
            section->fail(fmt::format("\"{}\" is not a section that is supported", head));
        }
    }
    if (!has_goal) files.back().fail("the problem has no :goal");
    model.goal_slots = ground.slots;
    names.finish(model);
    return model;
}

}  // namespace cueline::planner
