// The symbols of a chart, and the evaluation of a rule's expressions over them.
#pragma once

#include <map>

#include "grammar/engine/rules.h"

namespace cueline::grammar {

// What terminals stand for. The engine only hands these on; the vocabulary's functions look inside.
struct Ink;
struct Site;

/// A way in which a symbol falls short of its rule.
struct Fault {
    const Constraint* constraint = nullptr;  ///< a shape that is not met, or null for a partner too far away
    const Symbol* partner = nullptr;
    double distance = 0;  ///< metres to that partner
    double size = 0;      ///< 0 to 1
};

struct Symbol {
    std::string kind;
    std::vector<int> cover;  ///< the pieces of ink that it accounts for, ascending
    double cost = 0;
    std::vector<Fault> faults;

    // A derived symbol has each of these from the first of its children that does.
    const Ink* ink = nullptr;
    const Site* site = nullptr;
    std::optional<double> scale;  ///< what lengths in rules are multiplied by

    // Terminals only.
    std::map<std::string, Value, std::less<>> attributes;
    bool pinned = false;  ///< counts as near, however far away
    bool settled = true;  ///< or else it exists only if a reading that makes it is chosen

    // Derived symbols only.
    const Rule* rule = nullptr;
    std::vector<const Symbol*> children;     ///< one for each of the rule's slots
    std::vector<const Symbol*> presupposes;  ///< the unsettled context that it rests on
    const Symbol* makes = nullptr;           ///< context that it brings about

    bool is_reading() const { return rule != nullptr && !rule->phrase; }
};

/// The symbols bound so far to a rule's slots.
struct Bindings {
    const Vocabulary& vocabulary;
    const Rule& rule;
    std::span<const Symbol* const> symbols;

    double scale() const;
};

Value evaluate(const Expression& expression, const Bindings& bindings);

/// How far a test that fails is from holding, from 0 (barely) to 1.
double shortfall(const Expression& test, const Bindings& bindings);

/// By the symbol's own equation, or else from its children, or else the default. Equations are evaluated on
/// demand, so readings that are never chosen never pay for theirs.
Value attribute(const Symbol& symbol, std::string_view name, const Vocabulary& vocabulary);

}  // namespace cueline::grammar
