// Changes to the storyboard. Each is held to the action, so that it follows later edits.
#pragma once

#include "director/board/beats.h"

namespace cueline::studio {

/// Of the whole take, as its shots show it.
std::vector<director::Beat> whole_board(const scene::Scene& scene, const director::Performance& performance);

// The performance and the beat are those of the scene as it was before the edit.

void add_panel(scene::Scene& scene, const director::Performance& performance, double time);

/// With none, its words are automatic again.
void caption_panel(scene::Scene& scene, const director::Performance& performance, const director::Beat& beat,
                   const std::optional<std::string>& caption);

/// Makes it show another time. It keeps its words.
void move_panel(scene::Scene& scene, const director::Performance& performance, const director::Beat& beat,
                double time);

void drop_panel(scene::Scene& scene, const director::Performance& performance, const director::Beat& beat);
void restore_dropped_panels(scene::Scene& scene);

/// Panels go with the entries that they show. One whose caption was written by hand stays, at its time.
void release_panels(scene::Scene& scene, const director::Performance& performance,
                    const std::function<bool(const scene::Moment&)>& is_lost);

}  // namespace cueline::studio
