#include "grammar/engine/symbol.h"

#include <algorithm>
#include <cmath>

namespace cueline::grammar {
namespace {

using Kind = Expression::Kind;

const Symbol nothing;

std::optional<Value> find_attribute(const Symbol& symbol, std::string_view name,
                                    const Vocabulary& vocabulary) {
    if (const auto own = symbol.attributes.find(name); own != symbol.attributes.end()) return own->second;
    if (symbol.rule == nullptr) return std::nullopt;
    if (const auto equation = symbol.rule->equations.find(name); equation != symbol.rule->equations.end()) {
        return evaluate(equation->second, {vocabulary, *symbol.rule, symbol.children});
    }
    for (const Symbol* child : symbol.children) {
        if (auto inherited = find_attribute(*child, name, vocabulary)) return inherited;
    }
    return std::nullopt;
}

/// Arithmetic stays finite, so that no rule can poison a cost or an angle.
double finite(double value) {
    return std::isnan(value) ? 0 : std::clamp(value, -1e9, 1e9);
}

}  // namespace

double Bindings::scale() const {
    const auto sized =
        std::ranges::find_if(symbols, [](const Symbol* each) { return each->scale.has_value(); });
    return sized == symbols.end() ? 1 : *(*sized)->scale;
}

Value evaluate(const Expression& expression, const Bindings& bindings) {
    const auto operand = [&](int i) { return evaluate(expression.operands[i], bindings); };
    const auto number = [&](int i) { return std::get<double>(operand(i)); };
    const auto truth = [&](int i) { return std::get<bool>(operand(i)); };
    switch (expression.kind) {
        case Kind::constant: return expression.constant;
        case Kind::length: return std::get<double>(expression.constant) * bindings.scale();
        case Kind::head: return bindings.rule.head;
        case Kind::slot: return bindings.symbols[expression.slot];
        case Kind::attribute: {
            const Symbol* symbol = std::get<const Symbol*>(operand(0));
            return attribute(symbol != nullptr ? *symbol : nothing, expression.name, bindings.vocabulary);
        }
        case Kind::add: return finite(number(0) + number(1));
        case Kind::subtract: return finite(number(0) - number(1));
        case Kind::multiply: return finite(number(0) * number(1));
        case Kind::divide: return finite(number(0) / number(1));
        case Kind::less: return number(0) < number(1);
        case Kind::at_most: return number(0) <= number(1);
        case Kind::equal:
            if (expression.operands[0].type == Type::number) return number(0) == number(1);
            return std::get<std::string>(operand(0)) == std::get<std::string>(operand(1));
        case Kind::both: return truth(0) && truth(1);
        case Kind::either: return truth(0) || truth(1);
        case Kind::opposite: return !truth(0);
        case Kind::call: break;
    }
    std::vector<Value> arguments;
    for (const Expression& each : expression.operands) arguments.push_back(evaluate(each, bindings));
    return expression.function->call(arguments);
}

double shortfall(const Expression& test, const Bindings& bindings) {
    if (std::get<bool>(evaluate(test, bindings))) return 0;
    const auto part = [&](int i) { return shortfall(test.operands[i], bindings); };
    if (test.kind == Kind::both) return std::max(part(0), part(1));
    if (test.kind == Kind::either) return std::min(part(0), part(1));
    if (test.kind != Kind::less && test.kind != Kind::at_most) return 1;
    const double a = std::get<double>(evaluate(test.operands[0], bindings));
    const double b = std::get<double>(evaluate(test.operands[1], bindings));
    return (a - b) / (std::abs(a) + std::abs(b) + 1e-9);
}

Value attribute(const Symbol& symbol, std::string_view name, const Vocabulary& vocabulary) {
    if (auto found = find_attribute(symbol, name, vocabulary)) return *std::move(found);
    return vocabulary.attributes.find(name)->second;
}

}  // namespace cueline::grammar
