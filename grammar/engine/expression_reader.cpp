#include "grammar/engine/expression_reader.h"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>

#include "scene/text.h"

namespace cueline::grammar {
namespace {

using Kind = Expression::Kind;

constexpr int most_terms = 200;  // bounds the depth of recursion, here and in evaluation
constexpr std::array type_names{"a number", "true or false", "a word", "a point", "a curve", "a symbol"};

Expression combined(Kind kind, Type type, std::vector<Expression> operands) {
    Expression result{.kind = kind, .type = type, .operands = std::move(operands)};
    for (const Expression& operand : result.operands) result.slot = std::max(result.slot, operand.slot);
    return result;
}

Expression constant(const Value& value) {
    return {.type = Type(value.index()), .constant = value};
}

struct Operator {
    std::string_view sign;
    int precedence;
    Kind kind;
    bool swapped = false;
    bool negated = false;
};
constexpr int comparison = 3;
constexpr int tightest = 6;
constexpr std::array<Operator, 12> operators{{{"or", 1, Kind::either},
                                              {"and", 2, Kind::both},
                                              {"<", comparison, Kind::less},
                                              {"<=", comparison, Kind::at_most},
                                              {">", comparison, Kind::less, true},
                                              {">=", comparison, Kind::at_most, true},
                                              {"==", comparison, Kind::equal},
                                              {"!=", comparison, Kind::equal, false, true},
                                              {"+", 4, Kind::add},
                                              {"-", 4, Kind::subtract},
                                              {"*", 5, Kind::multiply},
                                              {"/", 5, Kind::divide}}};

struct ExpressionReader {
    Tokens& tokens;
    const std::vector<std::string_view>& variables;
    const Vocabulary& vocabulary;
    int terms = 0;

    void require(const Expression& expression, Type wanted, const Token& at) const {
        if (expression.type == wanted) return;
        tokens.fail(at, fmt::format("expected {}, but this gives {}", type_names[int(wanted)],
                                    type_names[int(expression.type)]));
    }

    Expression typed(Type wanted, int precedence) {
        const Token start = tokens.peek();
        Expression result = binary(precedence);
        require(result, wanted, start);
        return result;
    }

    Expression binary(int precedence) {
        const Token start = tokens.peek();
        Expression left = unary();
        for (;;) {
            const auto* op = std::ranges::find(operators, tokens.peek().text, &Operator::sign);
            if (op == operators.end() || op->precedence < precedence || !tokens.accept(op->sign)) return left;
            const bool equating_words = op->kind == Kind::equal && left.type == Type::word;
            const Type sides = op->precedence < comparison ? Type::truth
                               : equating_words            ? Type::word
                                                           : Type::number;
            require(left, sides, start);
            Expression right = typed(sides, op->precedence + 1);
            if (op->swapped) std::swap(left, right);
            left =
                combined(op->kind, op->precedence <= comparison ? Type::truth : Type::number, {left, right});
            if (op->negated) left = combined(Kind::opposite, Type::truth, {left});
        }
    }

    Expression unary() {
        if (++terms > most_terms) tokens.fail(tokens.peek(), "this expression is too long");
        if (tokens.accept("not"))
            return combined(Kind::opposite, Type::truth, {typed(Type::truth, comparison)});
        if (tokens.accept("-")) {
            return combined(Kind::subtract, Type::number, {constant(0.0), typed(Type::number, tightest)});
        }
        Expression result = primary();
        while (++terms <= most_terms && tokens.accept(".")) {
            result = applied(tokens.expect(Token::Kind::name, "the name of a measure"), {result});
        }
        return result;
    }

    Expression primary() {
        if (tokens.peek().kind == Token::Kind::number) return number(tokens.take());
        if (tokens.peek().kind == Token::Kind::text) return constant(std::string(tokens.take().text));
        if (tokens.accept("true")) return constant(true);
        if (tokens.accept("false")) return constant(false);
        if (tokens.accept("this")) return {.kind = Kind::head, .type = Type::word};
        if (tokens.accept("(")) {
            Expression inner = binary(1);
            tokens.expect(")");
            return inner;
        }
        const Token name = tokens.expect(Token::Kind::name, "a value");
        if (tokens.accept("(")) {
            std::vector<Expression> arguments{binary(1)};
            while (tokens.accept(",")) arguments.push_back(binary(1));
            tokens.expect(")");
            return applied(name, std::move(arguments));
        }
        const auto variable = std::ranges::find(variables, name.text);
        if (variable == variables.end()) {
            tokens.fail(name, fmt::format("\"{}\" is not named by a takes or needs above", name.text));
        }
        return {.kind = Kind::slot, .type = Type::symbol, .slot = int(variable - variables.begin())};
    }

    Expression number(const Token& token) const {
        double value = 0;
        const char* end = token.text.data() + token.text.size();
        const auto [rest, error] = std::from_chars(token.text.data(), end, value);
        const std::string_view unit(rest, end);
        if (error != std::errc() || (!unit.empty() && unit != "m" && unit != "deg")) {
            tokens.fail(token, fmt::format("\"{}\" is not a number such as 2, 0.35m or 150deg", token.text));
        }
        return {.kind = unit == "m" ? Kind::length : Kind::constant,
                .constant = unit == "deg" ? scene::radians(value) : value};
    }

    Expression applied(const Token& name, std::vector<Expression> arguments) const {
        Expression result = combined(Kind::call, Type::number, std::move(arguments));
        std::vector parameters{Type::symbol};
        if (const auto function = vocabulary.functions.find(name.text);
            function != vocabulary.functions.end()) {
            result.function = &function->second;
            result.type = function->second.result;
            parameters = function->second.parameters;
        } else if (const auto given = vocabulary.attributes.find(name.text);
                   given != vocabulary.attributes.end()) {
            result.kind = Kind::attribute;
            result.name = name.text;
            result.type = Type(given->second.index());
        } else {
            std::vector<std::string_view> known;
            for (const auto& each : vocabulary.functions) known.push_back(each.first);
            for (const auto& each : vocabulary.attributes) known.push_back(each.first);
            tokens.fail(name, fmt::format("there is no measure called \"{}\"{}", name.text,
                                          scene::suggestion(name.text, known)));
        }
        if (!std::ranges::equal(parameters, result.operands, {}, {}, &Expression::type)) {
            std::vector<std::string> wanted;
            for (const Type parameter : parameters) wanted.emplace_back(type_names[int(parameter)]);
            tokens.fail(name, fmt::format("\"{}\" takes {}", name.text, scene::listed(wanted)));
        }
        return result;
    }
};

}  // namespace

Expression read_expression(Tokens& tokens, Type wanted, const std::vector<std::string_view>& variables,
                           const Vocabulary& vocabulary) {
    return ExpressionReader{tokens, variables, vocabulary}.typed(wanted, 1);
}

}  // namespace cueline::grammar
