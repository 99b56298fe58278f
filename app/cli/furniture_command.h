#pragma once

#include "app/cli/invocation.h"

namespace cueline::cli {

/// `cueline furniture`. Returns the exit status.
int list_furniture(const Invocation& call);

}  // namespace cueline::cli
