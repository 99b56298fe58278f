// How long a line takes. The voice is then fitted to that, so that no time in a plan depends on a
// synthesiser.
#pragma once

#include <string_view>

namespace cueline::director {

/// Seconds, at an ordinary rate.
double time_to_say(std::string_view text);

}  // namespace cueline::director
