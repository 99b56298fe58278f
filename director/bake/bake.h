// Turns timed tasks into motion.
#pragma once

#include "director/state/show.h"

namespace cueline::director {

/// Plays the batch onto the actors' base layers and the props' tracks. `tracks` are those so far.
Tracks bake(const TaskGraph& graph, const Schedule& schedule, Tracks tracks);

/// Plays one actor's tasks again, as some of those that were committed have changed from that time on.
void bake_again(const TaskGraph& graph, const Schedule& schedule, ActorId actor, double from, Tracks& tracks);

/// Once all is committed. A grip or a gaze may last into a later batch, so only now can gestures, contacts
/// and attachments be laid on for good.
Take final_take(const Show& show, double least_duration, Tracks& tracks);

}  // namespace cueline::director
