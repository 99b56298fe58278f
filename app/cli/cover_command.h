// `cueline cover`.
#pragma once

#include "app/cli/invocation.h"

namespace cueline::cli {

/// Returns the exit status.
int cover(const Invocation& call);

}  // namespace cueline::cli
