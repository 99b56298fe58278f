// Inserting and removing time across a scene. Each returns a sentence or two on what it has done, and on what
// it could not do.
#pragma once

#include "app/studio/editing/rehearsal.h"

namespace cueline::studio {

/// All that starts at `time` or later starts that much later. What is under way goes on to its end.
std::string insert_time(scene::Scene& scene, const director::Performance& performance, double time,
                        double seconds, const Rehearse& rehearse);

/// Takes out the time between `from` and `to` in which nobody does anything.
std::string remove_time(scene::Scene& scene, const director::Performance& performance, double from, double to,
                        const Rehearse& rehearse);

}  // namespace cueline::studio
