#pragma once

#include <unordered_set>

#include "scene/diagnostic.h"

namespace cueline::director {

/// What there is to tell the user. A duty or a repeat may meet one trouble many times, and it is told once.
class Log {
public:
    void add(scene::Diagnostic diagnostic) {
        if (told_.insert(diagnostic.message).second) diagnostics_.push_back(std::move(diagnostic));
    }
    void add(const scene::Diagnostics& diagnostics) {
        for (const scene::Diagnostic& each : diagnostics) add(each);
    }

    const scene::Diagnostics& diagnostics() const { return diagnostics_; }

private:
    scene::Diagnostics diagnostics_;
    std::unordered_set<std::string> told_;
};

}  // namespace cueline::director
