// An attributed multiset grammar, as read from a rule file. docs/rules.md describes the language.
// The engine knows nothing of what the symbols mean: a Vocabulary supplies that.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "scene/curve.h"

namespace cueline::grammar {

using scene::Vec3;

struct Symbol;

using Value = std::variant<double, bool, std::string, Vec3, scene::Curve, const Symbol*>;

/// In the order of Value's alternatives.
enum class Type : std::uint8_t { number, truth, word, point, curve, symbol };

struct Function {
    std::vector<Type> parameters;
    Type result = Type::number;
    std::function<Value(std::span<const Value>)> call;
};

/// All that a rule file may name.
struct Vocabulary {
    std::vector<std::string> terminals;
    std::map<std::string, Function, std::less<>> functions;
    std::map<std::string, Value, std::less<>> attributes;  ///< what `gives` may set, each with its default
    std::function<double(const Symbol&, const Vec3&)> distance;  ///< what `near` measures, in metres
};

struct Expression {
    enum class Kind : std::uint8_t {
        constant,
        length,  ///< a constant that is multiplied by the scale of the symbols bound
        head,    ///< the rule's own name
        slot,
        attribute,
        call,
        add,
        subtract,
        multiply,
        divide,
        less,
        at_most,
        equal,
        both,
        either,
        opposite,
    };
    Kind kind = Kind::constant;
    Type type = Type::number;
    Value constant = 0.0;
    std::string name;  ///< of an attribute
    int slot = -1;     ///< the last slot that it reads, if any
    const Function* function = nullptr;
    std::vector<Expression> operands;
};

/// A symbol that a rule looks for.
struct Slot {
    enum class Use : std::uint8_t {
        takes,   ///< its ink becomes the rule's
        needs,   ///< context, which other rules may use too
        unless,  ///< the rule fails if a settled one is there
    };
    struct Near {
        Expression point;
        Expression within;
    };
    Use use = Use::takes;
    std::vector<std::string> kinds;
    std::optional<Near> near;
};

struct Constraint {
    Expression test;
    bool shape = false;  ///< `looks`, which a pin overrules, rather than `where`
    std::string otherwise;
    int slot = 0;  ///< it is checked as soon as this slot is bound
};

/// How to draw what a rule reads, for the user's eyes. It has no bearing on what the rule matches.
struct Illustration {
    std::string words;
    std::vector<scene::Vec2> ink;  ///< metres to the right of a figure's feet, and up; it may be empty
};

struct Rule {
    std::string head;
    bool phrase = false;   ///< for other rules to take, and no reading by itself
    bool is_rare = false;  ///< it fits only what asks for it by name, so a chart may leave it out
    std::vector<Slot> slots;
    std::vector<Slot> forbidden;
    std::vector<Constraint> constraints;
    std::vector<Expression> costs;
    std::map<std::string, Expression, std::less<>> equations;
    std::optional<Illustration> shown;
};

/// Refers to the vocabulary that it was read with, which must outlive it.
struct Grammar {
    const Vocabulary* vocabulary = nullptr;
    std::vector<Rule> rules;
};

/// Puts a grammar together from texts. It checks every name and type, and throws FileError, with line and
/// column.
class RuleReader {
public:
    explicit RuleReader(const Vocabulary& vocabulary) : grammar_{&vocabulary}, kinds_(vocabulary.terminals) {}

    /// Returns the names on its `actions` line, if it has one.
    std::optional<std::vector<std::string>> read_file(std::string_view text, const std::string& file_name);

    /// One more rule, which may take the phrases that have been read.
    void read_clauses(const std::string& head, std::string_view text, const std::string& file_name);

    Grammar grammar() && { return std::move(grammar_); }

private:
    class Text;
    Grammar grammar_;
    std::vector<std::string> kinds_;
    std::set<std::string, std::less<>> used_;  ///< the kinds that some rule takes
};

}  // namespace cueline::grammar
