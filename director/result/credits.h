// The credits that go with whatever is made of a performance.
#pragma once

#include <span>

#include "director/result/performance.h"

namespace cueline::director {

/// Of each piece of furniture in the performances, once, by author and title.
std::vector<scene::Credit> works_in(std::span<const Performance* const> performances);

/// The same in words, with a line for each author and licence. It is empty if there is nobody to name.
std::string credits_of(std::span<const Performance* const> performances);
std::string credits_of(const Performance& performance);

}  // namespace cueline::director
