// Those who have come to stay where somebody has to go. Traffic takes a walker round them if there is room.
// If there is not, the route itself has to change.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// The way, by another route where people close it. If there is none, they are asked to step aside.
scene::Curve past_people(Performer& who, const scene::Curve& way, motionlib::Gait gait);

/// Whether it passes clear of all who stay where they are.
bool is_free_of_people(const Performer& who, const scene::Curve& way);

/// The way, ending short of anybody who stays at its end.
scene::Curve short_of_people(const Performer& who, const scene::Curve& way);

/// Has those who are left standing on the way step aside.
void ask_for_room(Performer& who, const scene::Curve& way);

/// Metres on the floor plan from a place to the nearest body of anybody else who is about.
double gap_to_people(const Performer& who, const Vec3& place);

}  // namespace cueline::director
