#pragma once

#include "director/result/performance.h"

namespace cueline::director {

struct ExportOptions {
    Frames frames;
    std::optional<std::size_t> actor;  ///< or else all, and the first in a BVH
    bool with_set = true;

    // For glTF alone.
    scene::TimeOfDay hour = scene::TimeOfDay::day;  ///< which export_file() takes from the scene
    bool on_original_rig = false;  ///< the actor's model's own skeleton, in the model's units
    bool animation_only = false;   ///< skeletons and their motion, and nothing that is seen
    bool root_motion = false;      ///< a root carries the body over the floor, in place of the hips

    /// Told the share that is done. It calls the export off by throwing.
    std::function<void(double)> progress = [](double) {};

    bool has(std::size_t each) const { return actor.value_or(each) == each; }

    /// Whether any of that span of the take is exported.
    bool covers(double start, double end) const {
        return start <= frames.to && (end > frames.from || start == frames.from);
    }

    /// Seconds in the file, for a time of the take or the nearest to it that is exported.
    double in_file(double time) const { return std::clamp(time, frames.from, frames.to) - frames.from; }
};

}  // namespace cueline::director
