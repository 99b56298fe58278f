#include "grammar/engine/chart.h"

#include <algorithm>

namespace cueline::grammar {
namespace {

constexpr std::size_t most_tries = 4'000'000;
constexpr std::size_t most_symbols = 200'000;
constexpr double greatest_distance_cost = 5;  // so that even a far pinned reading beats leaving ink unread

bool overlap(const Symbol& a, const Symbol& b) {
    return std::ranges::any_of(a.cover,
                               [&](int piece) { return std::ranges::binary_search(b.cover, piece); });
}

}  // namespace

const Symbol* Chart::add(Symbol terminal) {
    return &symbols_.emplace_back(std::move(terminal));
}

void Chart::close() {
    std::vector<const Rule*> rules;
    for (const Rule& rule : grammar_.rules) {
        if (options_.tries_rare_rules || !rule.is_rare) rules.push_back(&rule);
    }
    // Joining each symbol only with those before it finds every combination exactly once.
    while (processed_ < symbols_.size() && tries_ < most_tries && symbols_.size() < most_symbols) {
        const Symbol& newest = symbols_[processed_++];
        if (newest.is_reading()) continue;
        for (const Rule* rule : rules) {
            for (std::size_t slot = 0; slot < rule->slots.size(); ++slot) {
                if (std::ranges::count(rule->slots[slot].kinds, newest.kind) == 0) continue;
                Match match{*rule, &newest, slot};
                extend(match, 0);
            }
        }
        by_kind_[newest.kind].push_back(&newest);
    }
}

void Chart::extend(Match& match, double cost) {
    const std::size_t slot = match.bound.size();
    if (slot == match.rule.slots.size()) return derive(match, cost);
    if (slot == match.newest_slot) return try_symbol(match, match.newest, cost);
    for (const std::string& kind : match.rule.slots[slot].kinds) {
        const auto candidates = by_kind_.find(kind);
        if (candidates == by_kind_.end()) continue;
        for (const Symbol* symbol : candidates->second) {
            if (tries_ < most_tries && symbols_.size() < most_symbols) try_symbol(match, symbol, cost);
        }
    }
}

void Chart::try_symbol(Match& match, const Symbol* symbol, double cost) {
    ++tries_;
    const auto clashes = [&](const Symbol* other) { return other == symbol || overlap(*other, *symbol); };
    if (std::ranges::any_of(match.bound, clashes)) return;

    const Slot& slot = match.rule.slots[match.bound.size()];
    const std::size_t faults_before = match.faults.size();
    match.bound.push_back(symbol);
    const Bindings known = bindings(match);

    bool fits = true;
    if (slot.near) {
        const Vec3 point = std::get<Vec3>(evaluate(slot.near->point, known));
        const double distance = grammar_.vocabulary->distance(*symbol, point);
        const double within = std::get<double>(evaluate(slot.near->within, known));
        cost += greatest_distance_cost * std::tanh(distance / known.scale() / greatest_distance_cost);
        if (distance > within && !symbol->pinned) {
            fits = options_.keep_far;
            match.faults.push_back({.partner = symbol, .distance = distance, .size = 1 - within / distance});
        }
    }
    for (const Constraint& constraint : match.rule.constraints) {
        if (!fits || constraint.slot + 1 != std::ssize(match.bound)) continue;
        if (std::get<bool>(evaluate(constraint.test, known))) continue;
        fits = constraint.shape;
        if (fits)
            match.faults.push_back({.constraint = &constraint, .size = shortfall(constraint.test, known)});
    }
    if (fits) extend(match, cost + symbol->cost);

    match.bound.pop_back();
    match.faults.resize(faults_before);
}

bool Chart::forbids(const Slot& pattern, const Match& match) const {
    const Bindings known = bindings(match);
    return std::ranges::any_of(symbols_, [&](const Symbol& symbol) {
        if (symbol.rule != nullptr || !symbol.settled) return false;
        if (std::ranges::count(pattern.kinds, symbol.kind) == 0) return false;
        if (!pattern.near) return true;
        return grammar_.vocabulary->distance(symbol, std::get<Vec3>(evaluate(pattern.near->point, known))) <=
               std::get<double>(evaluate(pattern.near->within, known));
    });
}

void Chart::derive(const Match& match, double cost) {
    const Rule& rule = match.rule;
    if (std::ranges::any_of(rule.forbidden, [&](const Slot& pattern) { return forbids(pattern, match); }))
        return;

    Symbol& symbol = symbols_.emplace_back(Symbol{.kind = rule.head, .cost = cost, .rule = &rule});
    symbol.children = match.bound;
    for (const Expression& term : rule.costs)
        symbol.cost += std::get<double>(evaluate(term, bindings(match)));
    for (std::size_t slot = 0; slot < rule.slots.size(); ++slot) {
        const Symbol& child = *match.bound[slot];
        const auto append = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
        if (rule.slots[slot].use == Slot::Use::takes) append(symbol.cover, child.cover);
        append(symbol.faults, child.faults);
        append(symbol.presupposes, child.presupposes);
        if (!child.settled) symbol.presupposes.push_back(&child);
        if (symbol.ink == nullptr) symbol.ink = child.ink;
        if (symbol.site == nullptr) symbol.site = child.site;
        if (!symbol.scale) symbol.scale = child.scale;
    }
    symbol.faults.insert(symbol.faults.end(), match.faults.begin(), match.faults.end());
    std::ranges::sort(symbol.cover);
    if (rule.phrase || symbol.cover.empty()) return;
    readings_.push_back(&symbol);
    if (options_.consequence) symbol.makes = options_.consequence(*this, symbol);
}

}  // namespace cueline::grammar
