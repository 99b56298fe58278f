#pragma once

#include "app/cli/invocation.h"

namespace cueline::cli {

/// `cueline actions`. Returns the exit status.
int list_actions(const Invocation& call);

}  // namespace cueline::cli
