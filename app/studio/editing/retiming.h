// Getting many things to start at the right times. They hold each other up in ways that only a performance
// shows, so each change is rehearsed.
#pragma once

#include "app/studio/editing/rehearsal.h"

namespace cueline::studio {

/// The time that a stroke or a direction takes, with the steps that the planner inserts for it.
struct Extent {
    std::string id;
    std::size_t actor = 0;  ///< who does it, or the first of those who do
    double start = 0;
    double end = 0;
};

/// By their starts.
std::vector<Extent> extents_of(const director::Performance& performance);

struct WantedStart {
    std::string id;
    double time = 0;
};

/// It is asked after each rehearsal, and lists the earliest first.
using Wishes = std::function<std::vector<WantedStart>(const director::Performance&)>;

/// Changes delays and times until the wishes are met, as far as they can be. Returns the last rehearsal.
director::Performance meet_wishes(scene::Scene& scene, const Wishes& wishes, const Rehearse& rehearse);

/// The same for fixed times. Timed directions, and what a cue starts, are left to follow what they follow.
director::Performance keep_starts(scene::Scene& scene, const std::vector<Extent>& extents,
                                  const Rehearse& rehearse);

/// Postpones something, and anchors a timed direction to what is happening where it lands. The directions
/// that follow it go along, unless it is taken back into the one that it came after.
void slide(scene::Scene& scene, const director::Performance& performance, const std::string& id,
           double seconds, const Rehearse& rehearse);

/// The stroke, direction or shot that a direction is anchored to. Empty if there is none.
std::string leader_of(const scene::Direction& direction);

}  // namespace cueline::studio
