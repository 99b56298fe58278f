#pragma once

#include "app/cli/invocation.h"

namespace cueline::cli {

/// `cueline solve`. Returns the exit status.
int solve(const Invocation& call);

}  // namespace cueline::cli
