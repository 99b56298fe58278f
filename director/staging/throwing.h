// A prop that leaves a hand, and flies.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// Where what the call throws is meant to come down. Throws grammar::Objection if that is too far.
Vec3 aim_of_throw(const Performer& who);

/// The task lets go of the call's prop at that natural time, with its base at `from`. Returns the seconds
/// until it is at rest.
double throw_to_rest(Performer& who, const Vec3& from, const Vec3& aim, double at, Task& task);

/// The same, but into a hand that has it at `to`, at a later natural time.
void throw_to_hand(Performer& who, const Vec3& from, const Vec3& to, motionlib::Span flight, Task& task);

}  // namespace cueline::director
