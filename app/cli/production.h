// What every command starts from: the scene, performed, and the part of it that the call asks for.
#pragma once

#include "app/cli/invocation.h"

namespace cueline::cli {

using director::Frames;

struct Production {
    scene::Scene scene;
    director::Assets assets;
    director::Performance performance;

    /// Loads and performs the scene, and tells standard error of its diagnostics. Throws FileError.
    explicit Production(const Invocation& call);

    // Each throws UsageError.
    Frames frames(const Invocation& call) const;
    std::size_t actor_called(const std::string& id) const;
};

}  // namespace cueline::cli
