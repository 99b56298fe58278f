#pragma once

#include "director/state/show.h"

namespace cueline::director {

/// What is attached to whom and when, each prop's in order of time. `take` has the actors as they will be.
std::vector<Attachment> attachments_of(const Show& show, const Take& take);

}  // namespace cueline::director
