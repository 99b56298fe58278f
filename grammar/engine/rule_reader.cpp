#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "grammar/engine/expression_reader.h"
#include "scene/text.h"

namespace cueline::grammar {
namespace {

constexpr std::size_t most_slots = 6;  // matching costs a power of this

bool has_length(const Expression& expression) {
    return expression.kind == Expression::Kind::length ||
           std::ranges::any_of(expression.operands, has_length);
}

}  // namespace

/// Reads one text, and adds to what the texts before it have defined.
class RuleReader::Text {
public:
    Text(std::string_view text, const std::string& file_name, RuleReader& reader)
        : tokens_(text, file_name),
          vocabulary_(*reader.grammar_.vocabulary),
          rules_(reader.grammar_.rules),
          kinds_(reader.kinds_),
          used_(reader.used_) {}

    std::optional<std::vector<std::string>> read_file() {
        std::optional<std::vector<std::string>> listed;
        do {
            if (!tokens_.accept("actions")) {
                read_rule();
                continue;
            }
            for (listed.emplace(); !at_next_rule();)
                listed->emplace_back(tokens_.expect(Token::Kind::name, "the name of an action").text);
        } while (tokens_.peek().kind != Token::Kind::end);
        return listed;
    }

    void read_clauses_of(const std::string& head) {
        Rule rule{.head = head};
        read_clauses(rule);
        if (tokens_.peek().kind != Token::Kind::end) tokens_.fail_expecting("a clause of this rule");
        rules_.push_back(std::move(rule));
    }

private:
    std::vector<Token> alternatives(std::string_view wanted) {
        std::vector names{tokens_.expect(Token::Kind::name, wanted)};
        while (tokens_.accept("|")) names.push_back(tokens_.expect(Token::Kind::name, wanted));
        return names;
    }

    Expression expression(Type type) { return read_expression(tokens_, type, variables_, vocabulary_); }

    bool at_next_rule() const {
        const Token& next = tokens_.peek();
        return next.kind == Token::Kind::end || next.text == "rule" || next.text == "phrase" ||
               next.text == "actions";
    }

    void read_clauses(Rule& rule) {
        variables_.clear();
        tokens_.expect("takes");
        read_slot(rule, Slot::Use::takes);
        while (!at_next_rule()) read_clause(rule);
    }

    void read_rule() {
        Rule rule{.phrase = tokens_.accept("phrase")};
        if (!rule.phrase && !tokens_.accept("rule")) tokens_.fail_expecting("\"rule\" or \"phrase\"");
        const std::vector<Token> heads = alternatives("a name for the rule");
        read_clauses(rule);

        for (const Token& head : heads) {
            // This keeps the grammar free of recursion, so that every chart is finite.
            if (used_.contains(head.text) || std::ranges::count(vocabulary_.terminals, head.text) > 0) {
                tokens_.fail(head,
                             fmt::format("\"{}\" is already in use; define a phrase wholly before any rule "
                                         "takes it",
                                         head.text));
            }
            if (rule.phrase) kinds_.emplace_back(head.text);
            rules_.push_back(rule);
            rules_.back().head = head.text;
        }
    }

    void read_clause(Rule& rule) {
        if (tokens_.accept("takes")) return read_slot(rule, Slot::Use::takes);
        if (tokens_.accept("needs")) return read_slot(rule, Slot::Use::needs);
        if (tokens_.accept("unless")) return read_slot(rule, Slot::Use::unless);
        if (tokens_.accept("where")) return read_constraint(rule, false);
        if (tokens_.accept("looks")) return read_constraint(rule, true);
        if (tokens_.accept("cost")) return rule.costs.push_back(expression(Type::number));
        if (tokens_.accept("gives")) return read_equation(rule);
        if (tokens_.accept("shown")) return read_illustration(rule.shown.emplace());
        tokens_.fail_expecting("takes, needs, unless, where, looks, cost, gives, shown or the next rule");
    }

    void read_illustration(Illustration& shown) {
        shown.words = tokens_.expect(Token::Kind::text, "how it is drawn, in quotes").text;
        const auto coordinate = [&] {
            const double sign = tokens_.accept("-") ? -1 : 1;
            const Token digits = tokens_.expect(Token::Kind::number, "a number");
            const std::optional<double> number = scene::number_in(digits.text);
            if (!number || *number > 100)
                tokens_.fail(digits, "expected a plain number of metres, up to 100");
            return sign * *number;
        };
        for (bool has_more = tokens_.accept("through"); has_more; has_more = tokens_.accept(",")) {
            const double x = coordinate();
            shown.ink.emplace_back(x, coordinate());
        }
    }

    void read_slot(Rule& rule, Slot::Use use) {
        Token variable;
        if (use != Slot::Use::unless) {
            variable = tokens_.expect(Token::Kind::name, "a name for the symbol");
            if (std::ranges::count(variables_, variable.text) > 0) {
                tokens_.fail(variable,
                             fmt::format("this rule already has a symbol called \"{}\"", variable.text));
            }
            if (variables_.size() == most_slots) {
                tokens_.fail(variable, fmt::format("a rule may have at most {} symbols", most_slots));
            }
            tokens_.expect(":");
        }
        Slot slot{use};
        for (const Token& kind : alternatives("a kind of symbol")) {
            if (std::ranges::count(kinds_, kind.text) == 0) {
                tokens_.fail(
                    kind, fmt::format("\"{}\" is neither a terminal nor a phrase defined above{}", kind.text,
                                      scene::suggestion(kind.text, {kinds_.begin(), kinds_.end()})));
            }
            used_.emplace(kind.text);
            slot.kinds.emplace_back(kind.text);
        }
        if (tokens_.accept("near")) {
            slot.near.emplace().point = expression(Type::point);
            tokens_.expect("within");
            slot.near->within = expression(Type::number);
        }
        (use == Slot::Use::unless ? rule.forbidden : rule.slots).push_back(std::move(slot));
        if (use != Slot::Use::unless) variables_.push_back(variable.text);
    }

    void read_constraint(Rule& rule, bool shape) {
        Constraint constraint{expression(Type::truth), shape, "its shape does not fit"};
        if (tokens_.accept("else"))
            constraint.otherwise = tokens_.expect(Token::Kind::text, "a reason in quotes").text;
        // A length takes its scale from the symbols above it, so it waits for them all.
        constraint.slot =
            has_length(constraint.test) ? int(rule.slots.size()) - 1 : std::max(constraint.test.slot, 0);
        rule.constraints.push_back(std::move(constraint));
    }

    void read_equation(Rule& rule) {
        const Token name = tokens_.expect(Token::Kind::name, "the name of an attribute");
        const auto attribute = vocabulary_.attributes.find(name.text);
        if (attribute == vocabulary_.attributes.end()) {
            std::vector<std::string> known;
            for (const auto& each : vocabulary_.attributes) known.push_back(each.first);
            tokens_.fail(name, fmt::format("a rule cannot give \"{}\", only {}", name.text,
                                           scene::listed(known, "or")));
        }
        tokens_.expect("=");
        if (!rule.equations.emplace(name.text, expression(Type(attribute->second.index()))).second) {
            tokens_.fail(name, fmt::format("this rule already gives \"{}\"", name.text));
        }
    }

    Tokens tokens_;
    const Vocabulary& vocabulary_;
    std::vector<Rule>& rules_;
    std::vector<std::string>& kinds_;
    std::set<std::string, std::less<>>& used_;
    std::vector<std::string_view> variables_;  ///< of the rule being read
};

std::optional<std::vector<std::string>> RuleReader::read_file(std::string_view text,
                                                              const std::string& file_name) {
    return Text(text, file_name, *this).read_file();
}

void RuleReader::read_clauses(const std::string& head, std::string_view text, const std::string& file_name) {
    Text(text, file_name, *this).read_clauses_of(head);
}

}  // namespace cueline::grammar
