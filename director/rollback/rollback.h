// Takes back what has been committed and has not yet happened. This alone writes to several parts of the
// show, since all of them have to go back together.
#pragma once

#include "director/state/show.h"

namespace cueline::director {

/// The actor stops as soon after `time` as a person could: in mid-walk within a stride, and otherwise when
/// the step under way is over. Whatever of anyone else's depends on what they no longer do goes too, and the
/// world is put back as it then is. Everything must be committed. The result is in the order of staging.
std::vector<Undone> roll_back(ShowParts& parts, ActorId actor, double time);

}  // namespace cueline::director
