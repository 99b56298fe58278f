#pragma once

#include "app/cli/invocation.h"

namespace cueline::cli {

/// `cueline direct`. Returns the exit status.
int direct(const Invocation& call);

}  // namespace cueline::cli
