#pragma once

#include "app/cli/invocation.h"

namespace cueline::cli {

/// `cueline inspect`. Returns the exit status.
int inspect(const Invocation& call);

}  // namespace cueline::cli
