#pragma once

#include "director/load/assets.h"

namespace cueline::cli {

/// Reads a model in a process of its own, so that a file that crashes or hangs its reader costs only a
/// FileError. `poll` is called now and then while it waits, and calls the reading off by throwing.
motionlib::Model import_in_isolation(const std::filesystem::path& file, const std::function<void()>& poll);

}  // namespace cueline::cli
