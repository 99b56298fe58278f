// `cueline stage`.
#pragma once

#include "app/cli/invocation.h"

namespace cueline::cli {

int stage(const Invocation& call);

}  // namespace cueline::cli
