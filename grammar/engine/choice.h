// From all the readings of a group of ink, the cheapest set that can be true together.
#pragma once

#include "grammar/engine/symbol.h"

namespace cueline::grammar {

struct Option {
    const Symbol* reading = nullptr;
    double cost = 0;
};

/// Chooses readings that share no ink, and whose unsettled context is made by a reading of earlier ink.
/// `unread_costs` has the charge for leaving each piece unread. The search is exact unless it runs out of
/// its work budget, and then returns the best that it has seen. The result is in the order of the ink.
std::vector<const Symbol*> choose(const std::vector<Option>& options,
                                  const std::vector<double>& unread_costs);

}  // namespace cueline::grammar
