// Somebody who is hit, and reels.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// Radians round from the partner's front to where the call's actor is. 0 if they see it coming, and turn to
/// it.
double bearing_of_blow(const Performer& who);

/// The partner starts back as the actor's last task comes to that natural time. Returns their task.
Task& make_partner_flinch(Performer& who, double at);

}  // namespace cueline::director
