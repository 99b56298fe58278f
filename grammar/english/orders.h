// From one reading to what each of its actors is told.
#pragma once

#include "grammar/english/referents.h"

namespace cueline::grammar {

/// Throws Objection, and then leaves the discourse as it was.
std::vector<Order> orders_for(const std::vector<std::size_t>& actors, const Constituent& sentence,
                              const Lexicon& lexicon, std::span<const Word> words, Discourse& discourse);

/// Adds them to a direction's. Those of other actors first wait for the order `after`, if there is one.
void append_orders(std::vector<Order> orders, std::optional<std::size_t> after, std::vector<Order>& all);

/// Null for a prop's own verb.
const scene::Action* action_of(const scene::Stage& stage, const Order& order);

}  // namespace cueline::grammar
