// Bottom-up parsing: every symbol that the rules can derive from some terminals, including near misses.
#pragma once

#include <deque>
#include <unordered_map>

#include "grammar/engine/symbol.h"

namespace cueline::grammar {

class Chart {
public:
    struct Options {
        bool keep_far = false;  ///< a partner that is too far away is a fault, rather than no match
        /// Called with each reading. It may add the context that the reading brings about, and return it.
        std::function<const Symbol*(Chart&, const Symbol&)> consequence;
        bool tries_rare_rules = true;
    };

    Chart(const Grammar& grammar, Options options) : grammar_(grammar), options_(std::move(options)) {}

    /// The chart keeps the symbol, at this address, for as long as it lives.
    const Symbol* add(Symbol terminal);

    /// Derives all that follows from what has been added, or as much as the work budget allows.
    void close();

    const std::vector<const Symbol*>& readings() const { return readings_; }

private:
    /// A rule being matched, in which one slot must hold the newest symbol.
    struct Match {
        const Rule& rule;
        const Symbol* newest;
        std::size_t newest_slot;
        std::vector<const Symbol*> bound;
        std::vector<Fault> faults;
    };

    void extend(Match& match, double cost);
    void try_symbol(Match& match, const Symbol* symbol, double cost);
    bool forbids(const Slot& pattern, const Match& match) const;
    void derive(const Match& match, double cost);
    Bindings bindings(const Match& match) const { return {*grammar_.vocabulary, match.rule, match.bound}; }

    const Grammar& grammar_;
    Options options_;
    std::deque<Symbol> symbols_;
    std::size_t processed_ = 0;
    std::unordered_map<std::string_view, std::vector<const Symbol*>> by_kind_;  ///< those processed
    std::vector<const Symbol*> readings_;
    std::size_t tries_ = 0;
};

}  // namespace cueline::grammar
