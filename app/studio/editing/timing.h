// The changes that the timeline makes. Each takes the performance of the scene as it was before.
#pragma once

#include "app/studio/editing/lanes.h"

namespace cueline::studio {

/// Makes a block end that much later, or sooner.
void stretch(scene::Scene& scene, const director::Performance& performance, const Block& block,
             double seconds);

/// Makes a stroke, a direction, a shot or a key start that much later, or sooner. If a cue decides when it
/// starts, it is the cue's delay that changes. A direction that comes to start at another actor's moment is
/// anchored to that, and any other timed one is left going by the clock.
void postpone(scene::Scene& scene, const director::Performance& performance, const std::string& id,
              double seconds);

/// What is at the other end of the cue that decides when something starts. The scene has to remember its
/// attachments.
std::optional<std::string> cued_by(const scene::Scene& scene, const director::Performance& performance,
                                   const std::string& id);

/// Anchors a shot or a key to the moment that is at that time, or else to whatever is happening then.
void put_at(scene::Scene& scene, const director::Performance& performance, const std::string& id,
            double time);

/// Ties a time in one block to a time in another, and returns the id of what does so: a new cue, or the shot
/// that is now anchored. From an end to a start, the cue is "after".
std::string tie(scene::Scene& scene, const director::Performance& performance, const Block& first,
                double first_time, const Block& second, double second_time);

/// Takes one end of a cue to a time in a block that is no shot.
void move_cue_end(scene::Scene& scene, const director::Performance& performance, const std::string& id,
                  int end, const Block& block, double time);

/// Of a stroke or a direction. Null for anything else.
std::vector<scene::Veto>* vetoes_of(scene::Scene& scene, const std::string& id);

}  // namespace cueline::studio
