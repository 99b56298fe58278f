#pragma once

#include <string>
#include <vector>

namespace cueline::director {

/// The traits that change how an actor goes or what they can do, in the order of the alphabet.
const std::vector<std::string>& known_traits();

}  // namespace cueline::director
