// Writes an action's file from poses that were made by hand.
#pragma once

#include <span>
#include <string>

#include "motionlib/body/controls.h"

namespace cueline::motionlib {

inline constexpr std::size_t most_phases = 64;
inline constexpr double shortest_phase = 0.05;  ///< seconds, at the standard height

/// A body at one time, as it would have been and as it was posed.
struct Snapshot {
    double time = 0;
    Controls plain;
    Controls posed;
};

/// Each snapshot after the first ends a phase. The first and the last are at rest, and there is at least one
/// between them. The action has only what was changed, so it can be laid over any motion of any body.
std::string action_text(const std::string& name, const Body& body, std::span<const Snapshot> snapshots);

}  // namespace cueline::motionlib
